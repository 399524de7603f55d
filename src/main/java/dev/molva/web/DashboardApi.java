package dev.molva.web;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import dev.molva.BadRecordException;
import dev.molva.brand.Catalogue;
import dev.molva.dashboard.Dashboard;
import dev.molva.dashboard.Period;
import dev.molva.dashboard.PostSearch;
import dev.molva.dashboard.Scope;
import dev.molva.dashboard.Trial;
import dev.molva.model.Label;
import dev.molva.serde.Json;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;

/** The calls that the page makes. {@code docs/dashboard.md} lists them. */
record DashboardApi(
    Dashboard dashboard, Trial trial, List<Catalogue.Listing> brands, Access access) {
  static final String PREFIX = "/api/";

  private static final int LARGEST_BODY = 64 * 1024;
  private static final int SCORING_SECONDS = 20;
  private static final long LATEST_TIME = Instant.parse("2200-01-01T00:00:00Z").toEpochMilli();

  Response answer(HttpExchange exchange) throws IOException {
    access.requireOwnPage(exchange);
    String method = exchange.getRequestMethod().replace("HEAD", "GET");
    String call = method + " " + exchange.getRequestURI().getPath().substring(PREFIX.length());
    if (call.equals("POST session")) {
      access.signIn(exchange, field(exchange, "token"));
      return Response.json(Map.of());
    }
    access.requireToken(exchange);
    dashboard.look();
    Query query = new Query(exchange.getRequestURI());
    return switch (call) {
      case "GET status" -> Response.json(dashboard.status());
      case "GET brands" -> Response.json(brands);
      case "GET overview" -> Response.json(dashboard.overview(period(query), scope(query)));
      case "GET alerts" -> Response.json(dashboard.alerts());
      case "GET posts" -> posts(query);
      case "GET figures.csv" -> figuresFile(exchange, query);
      case "GET posts.csv" -> postsFile(exchange, query);
      case "POST score" -> score(field(exchange, "text"));
      default -> Response.text(404, "No such call");
    };
  }

  private Response posts(Query query) {
    PostSearch.Page page =
        dashboard.posts(
            search(query),
            query.parsed("cursor", PostSearch.Cursor::parse, "a page's \"next\"").orElse(null),
            query.number("limit", 1, PostSearch.LARGEST_PAGE).orElse(30L).intValue());
    ObjectNode answer = Json.MAPPER.createObjectNode();
    answer.putArray("posts").addAll(page.posts());
    return Response.json(answer.put("next", page.next() == null ? null : page.next().text()));
  }

  private Response figuresFile(HttpExchange exchange, Query query) {
    Exports exports = exports(query);
    Period period = period(query);
    Scope scope = scope(query);
    return download(exchange, "figures", out -> exports.figures(period, scope, out));
  }

  private Response postsFile(HttpExchange exchange, Query query) {
    Exports exports = exports(query);
    PostSearch search = search(query);
    return download(exchange, "posts", out -> exports.posts(search, out));
  }

  private Exports exports(Query query) {
    return new Exports(
        dashboard, query.choice("separator", Sheet.Separator.class).orElse(Sheet.Separator.COMMA));
  }

  private Response download(HttpExchange exchange, String name, Response.Body body) {
    // Unlike the page, a file could not say that it is incomplete.
    if (!dashboard.status().complete()) {
      exchange.getResponseHeaders().set("Retry-After", "5");
      throw new Refusal(503, "The dashboard has not caught up with its topics; try again soon");
    }
    exchange
        .getResponseHeaders()
        .set("Content-Disposition", "attachment; filename=molva-" + name + ".csv");
    return new Response(200, "text/csv; charset=utf-8", body);
  }

  private Response score(String text) {
    if (text.length() > Trial.LONGEST_TEXT) {
      throw new Refusal(413, "A text may have at most " + Trial.LONGEST_TEXT + " characters");
    }
    try {
      return Response.json(trial.score(text).get(SCORING_SECONDS, TimeUnit.SECONDS));
    } catch (TimeoutException | InterruptedException e) {
      throw new Refusal(503, "The model is busy; try again soon");
    } catch (ExecutionException e) {
      throw new IllegalStateException(e);
    }
  }

  /** With neither end given, the last 24 hours or as many milliseconds as {@code last} says. */
  private Period period(Query query) {
    if (query.text("from").isEmpty() && query.text("to").isEmpty()) {
      long longest = Duration.ofDays(36_500).toMillis();
      return dashboard.last(query.number("last", 1, longest).orElse(Duration.ofDays(1).toMillis()));
    }
    long from =
        query.number("from", 0, LATEST_TIME).orElseThrow(() -> Query.invalid("from", "given too"));
    long to =
        query
            .number("to", from + 1, LATEST_TIME)
            .orElseThrow(() -> Query.invalid("to", "given too"));
    return dashboard.between(from, to);
  }

  private Scope scope(Query query) {
    Optional<Set<String>> rivals =
        query
            .text("sector")
            .map(
                sector ->
                    brands.stream()
                        .filter(brand -> sector.equals(brand.sector()))
                        .map(Catalogue.Listing::id)
                        .collect(Collectors.toSet()));
    return new Scope(
        rivals.orElse(null),
        query.text("brand").orElse(null),
        query.choice("count", Scope.Counting.class).orElse(Scope.Counting.ALL));
  }

  private PostSearch search(Query query) {
    return new PostSearch(
        query.number("from", 0, LATEST_TIME).orElse(0L),
        query.number("to", 0, LATEST_TIME).orElse(LATEST_TIME),
        scope(query),
        query.choice("label", Label.class).orElse(null),
        query.text("topic").orElse(null),
        query.text("source").orElse(null),
        query.text("counted").map(Boolean::parseBoolean).orElse(false));
  }

  private static String field(HttpExchange exchange, String name) throws IOException {
    // No other site's page can send this type without a leave that is never given.
    if (!Access.header(exchange, "Content-Type").startsWith("application/json")) {
      throw new Refusal(415, "Send Content-Type: application/json");
    }
    byte[] body = exchange.getRequestBody().readNBytes(LARGEST_BODY + 1);
    if (body.length > LARGEST_BODY) {
      throw new Refusal(413, "A request may have at most " + LARGEST_BODY + " bytes");
    }
    try {
      JsonNode value = Json.parse(body).path(name);
      if (!value.isTextual()) {
        throw Query.invalid(name, "a string");
      }
      return value.asText();
    } catch (BadRecordException e) {
      throw new Refusal(400, e.reason());
    }
  }
}
