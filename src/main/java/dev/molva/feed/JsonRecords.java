package dev.molva.feed;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molva.BadRecordException;
import dev.molva.BadRecordException.Code;
import dev.molva.serde.Field;
import dev.molva.serde.Json;
import java.io.IOException;
import java.io.Reader;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.input.ProxyReader;

/** The posts in JSON Lines or in a JSON document, taken out of any page that lists them. */
final class JsonRecords {
  private static final List<String> USUAL_LISTS =
      List.of(
          "data",
          "messages",
          "posts",
          "tweets",
          "statuses",
          "reviews",
          "comments",
          "items",
          "results",
          "records");

  /** A page up to this many characters is read whole, since what follows its list may matter. */
  private static final int LONGEST_PAGE = Lines.LONGEST / 2;

  private static final ObjectReader DOCUMENTS =
      Json.MAPPER
          .reader()
          .without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .with(JsonReadFeature.ALLOW_TRAILING_COMMA)
          .with(JsonReadFeature.ALLOW_JAVA_COMMENTS);

  private final FileSettings settings;
  private final Records records;
  private final List<String> lists;

  /** Where a document's listed posts start. */
  private final IdentityHashMap<JsonNode, Long> lineOf = new IdentityHashMap<>();

  /** Characters that a document's parser has taken since a post was last passed on. */
  private long held;

  private boolean sawBadBytes;

  JsonRecords(FileSettings settings, Records records) {
    this.settings = settings;
    this.records = records;
    lists = settings.list().isEmpty() ? USUAL_LISTS : List.of(settings.list());
  }

  static ObjectNode ofText(String text) {
    return Json.MAPPER.createObjectNode().put("text", text);
  }

  void read(Reader text, boolean byLines) throws IOException {
    if (byLines) {
      records.readLines(new Lines(text), line -> unwrap(line.number(), Json.parse(line.text())));
    } else {
      readDocument(text);
    }
  }

  /** Nothing after a syntax error can be trusted, so one ends the file. */
  private void readDocument(Reader text) throws IOException {
    try (JsonParser parser = DOCUMENTS.createParser(watched(text))) {
      try {
        for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
          if (token == JsonToken.START_ARRAY) {
            while (parser.nextToken() != JsonToken.END_ARRAY) {
              unwrap(line(parser), listed(DOCUMENTS.readTree(parser)));
            }
          } else if (token == JsonToken.START_OBJECT) {
            readPage(parser);
          } else {
            unwrap(line(parser), DOCUMENTS.readTree(parser));
          }
        }
      } catch (JacksonException | BadRecordException e) {
        BadRecordException cause =
            e instanceof IOException json ? Json.malformed(json) : (BadRecordException) e;
        records.fault(
            parser.currentLocation().getLineNr(),
            new BadRecordException(cause.code(), cause.reason() + "; the rest is not read"));
      }
    }
  }

  private Reader watched(Reader text) {
    return new ProxyReader(text) {
      private boolean started;

      @Override
      public int read(char[] buffer, int offset, int length) throws IOException {
        int count = super.read(buffer, offset, length);
        if (!started && count > 0 && buffer[offset] == '\uFEFF') {
          buffer[offset] = ' ';
        }
        started = true;
        sawBadBytes |= count > 0 && new String(buffer, offset, count).contains(Lines.BAD_BYTES);
        held += Math.max(count, 0);
        if (held > Lines.LONGEST) {
          throw new BadRecordException(
              Code.TOO_LARGE,
              "a record is over %d characters (if it is a list of posts, name it with --list)"
                  .formatted(Lines.LONGEST));
        }
        return count;
      }
    };
  }

  /** An object that is either a post or a page of them, which may be of any length. */
  private void readPage(JsonParser parser) throws IOException {
    long line = line(parser);
    ObjectNode page = Json.MAPPER.createObjectNode();
    try {
      readFields(parser, page, page, "");
    } catch (JacksonException | BadRecordException e) {
      if (!lineOf.isEmpty()) {
        unwrap(line, page);
      }
      throw e;
    }
    unwrap(line, page);
  }

  private void readFields(JsonParser parser, ObjectNode page, ObjectNode object, String prefix)
      throws IOException {
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      String name = parser.currentName();
      String path = prefix + name;
      JsonToken token = parser.nextToken();
      if (token == JsonToken.START_OBJECT && settings.list().startsWith(path + ".")) {
        readFields(parser, page, object.putObject(name), path + ".");
      } else if (token == JsonToken.START_ARRAY && lists.contains(path) && !isPost(page)) {
        ArrayNode list = object.putArray(name);
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          long line = line(parser);
          JsonNode post = listed(DOCUMENTS.readTree(parser));
          if (held > LONGEST_PAGE && !list.isEmpty()) {
            unwrap(line, page);
            list.removeAll();
          }
          lineOf.put(post, line);
          list.add(post);
        }
      } else {
        object.set(name, DOCUMENTS.readTree(parser));
      }
    }
  }

  private static long line(JsonParser parser) {
    return parser.currentTokenLocation().getLineNr();
  }

  /** A list may hold bare texts. */
  private static JsonNode listed(JsonNode item) {
    return item.isTextual() ? ofText(item.asText()) : item;
  }

  private boolean isPost(JsonNode record) {
    return settings.list().isEmpty()
        && (record.has("text")
            || record.path("deleted").asBoolean()
            || settings.fields().find(record).value(Field.TEXT) != null);
  }

  /** Passes on a record, or else the posts that it lists. */
  private void unwrap(long line, JsonNode record) {
    boolean page = false;
    if (!isPost(record)) {
      // Twitter's answer to a search that finds nothing.
      page = record.path("meta").path("result_count").asInt(-1) == 0;
      long last = line;
      for (Map.Entry<String, JsonNode> list : listsIn(record, "")) {
        // A post that lacks its text may well have an empty list of comments.
        page |= !list.getValue().isEmpty() || !record.has("id");
        for (JsonNode item : list.getValue()) {
          last = lineOf.getOrDefault(item, last);
          addListed(last, record, list.getKey(), listed(item));
        }
      }
    }
    if (!page) {
      add(line, record);
    }
    lineOf.clear();
    held = 0;
  }

  /** In the record's own order, so that lines never decrease. */
  private List<Map.Entry<String, JsonNode>> listsIn(JsonNode object, String prefix) {
    return object
        .propertyStream()
        .flatMap(
            property -> {
              String path = prefix + property.getKey();
              return settings.list().startsWith(path + ".")
                  ? listsIn(property.getValue(), path + ".").stream()
                  : Stream.of(property)
                      .filter(list -> list.getValue().isArray() && lists.contains(path));
            })
        .toList();
  }

  private void addListed(long line, JsonNode page, String list, JsonNode item) {
    if (Telegram.isMessage(item)) {
      Telegram.post(page, item).ifPresent(post -> add(line, post));
    } else if (list.equals("data") && item.has("id") && item.has("text")) {
      // As Twitter streams a single tweet.
      ObjectNode tweet = Json.MAPPER.createObjectNode().set("data", item);
      add(line, tweet.set("includes", page.get("includes")));
    } else {
      add(line, item);
    }
  }

  private void add(long line, JsonNode record) {
    if (sawBadBytes && record.toString().contains(Lines.BAD_BYTES)) {
      records.fault(line, Lines.badBytes());
    } else {
      records.add(line, record, null);
    }
  }
}
