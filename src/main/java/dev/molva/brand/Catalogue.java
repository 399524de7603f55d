package dev.molva.brand;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import dev.molva.Resources;
import dev.molva.SetupException;
import dev.molva.Utf8File;
import dev.molva.morph.Word;
import dev.molva.text.Letters;
import dev.molva.text.Tokenizer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;

/** The brands to look for, and the names that they go by. Immutable. */
public final class Catalogue {
  /** Searching costs a name's length at each word, and no real name is longer. */
  private static final int LONGEST_SOUGHT_ID = 100;

  /** In characters: room for some 50,000 brands. */
  private static final int LONGEST_FILE = 8_000_000;

  private final Map<String, String> idsByFoldedId = new HashMap<>();
  private final NameIndex names = new NameIndex();
  private final Map<String, Set<String>> accounts = new HashMap<>();
  private final List<Listing> listings = new ArrayList<>();

  /** A brand as it is shown. With no name of its own, it has its id for one. */
  public record Listing(String id, String name, @Nullable String sector) {}

  private record Document(@Nullable List<@Nullable Brand> brands) {}

  public static Catalogue bundled() {
    return new Catalogue(Resources.read("lexicons/brands.yaml"), "the bundled catalogue");
  }

  public static Catalogue read(Path file) {
    return new Catalogue(Utf8File.read(file), file.toString());
  }

  private Catalogue(String yaml, String origin) {
    Map<String, String> owners = new HashMap<>();
    for (Brand brand : parse(yaml, origin)) {
      if (brand == null || brand.id() == null || brand.id().isBlank()) {
        throw new SetupException(origin + ": every brand needs an id");
      }
      String id = brand.id();
      if (idsByFoldedId.put(Letters.fold(id), id) != null) {
        throw new SetupException(origin + ": the id " + id + " is used twice");
      }
      List<String> aliases =
          new ArrayList<>(Objects.requireNonNullElse(brand.aliases(), List.of()));
      if (brand.name() != null || aliases.isEmpty()) {
        aliases.add(Objects.requireNonNullElse(brand.name(), id));
      }
      for (String alias : aliases) {
        add(id, alias, false, origin);
        String owner = owners.put(Letters.fold(alias), id);
        if (owner != null && !owner.equals(id)) {
          throw new SetupException(
              origin + ": " + owner + " and " + id + " share the name " + alias);
        }
      }
      for (String phrase : Objects.requireNonNullElse(brand.except(), List.<String>of())) {
        add(id, phrase, true, origin);
      }
      List<String> own = new ArrayList<>(Objects.requireNonNullElse(brand.accounts(), List.of()));
      aliases.stream().filter(alias -> alias.startsWith("@")).forEach(own::add);
      addAccounts(id, own, origin);
      listings.add(new Listing(id, Objects.requireNonNullElse(brand.name(), id), brand.sector()));
    }
  }

  private void addAccounts(String id, List<String> own, String origin) {
    for (String account : own) {
      if (account == null || account(account).isEmpty()) {
        throw new SetupException(
            origin + ": " + id + " has an empty account. Put a handle in quotes: \"@name\"");
      }
      accounts.computeIfAbsent(id, unused -> new HashSet<>()).add(account(account));
    }
  }

  /** Look-alike letters stay apart here, or an impostor could pass for the brand. */
  private static String account(String name) {
    String bare = name.strip();
    return bare.substring(bare.startsWith("@") ? 1 : 0).toLowerCase(Locale.ROOT);
  }

  private void add(String id, @Nullable String name, boolean exception, String origin) {
    if (name == null || !names.add(id, name, exception)) {
      throw new SetupException(origin + ": " + id + " has a name with no letter or digit");
    }
  }

  private static List<@Nullable Brand> parse(String yaml, String origin) {
    LoaderOptions limits = new LoaderOptions();
    limits.setCodePointLimit(LONGEST_FILE);
    Document document;
    try {
      document =
          new YAMLMapper(
                  YAMLFactory.builder()
                      .loaderOptions(limits)
                      .enable(YAMLParser.Feature.EMPTY_STRING_AS_NULL)
                      .build())
              .enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)
              .enable(DeserializationFeature.ACCEPT_SINGLE_VALUE_AS_ARRAY)
              .readValue(yaml, Document.class);
    } catch (JacksonException e) {
      String line = e.getLocation() == null ? "" : ", line " + e.getLocation().getLineNr();
      throw new SetupException(origin + line + ": " + e.getOriginalMessage(), e);
    }
    if (document == null || document.brands() == null) {
      throw new SetupException(origin + ": expected a list under \"brands:\"");
    }
    return document.brands();
  }

  /**
   * The id for a post's {@code brand} field: that of the brand with this id or with this whole
   * name, or else the field itself.
   */
  public String resolve(String declared) {
    String id = idsByFoldedId.get(Letters.fold(declared));
    if (id != null) {
      return id;
    }
    List<Word> words = Tokenizer.tokenize(declared).stream().map(Word::unread).toList();
    List<Mention> found = names.find(declared, words);
    if (found.size() != 1) {
      return declared;
    }
    Mention only = found.get(0);
    String rest = declared.substring(0, only.start()) + declared.substring(only.end());
    return rest.codePoints().noneMatch(Character::isLetterOrDigit) ? only.brand() : declared;
  }

  /** The brands in the file's order. */
  public List<Listing> listings() {
    return Collections.unmodifiableList(listings);
  }

  /** Whether {@code author}, in any letter case and with or without "@", is the brand's own. */
  public boolean isOwnAccount(String brand, String author) {
    Set<String> own = accounts.get(brand);
    return own != null && own.contains(account(author));
  }

  /**
   * The mentions in a text, in order.
   *
   * @param declared the {@linkplain #resolve resolved} brand that the post is known to be about. If
   *     it is not in the catalogue, its id is looked for as a name.
   */
  public List<Mention> find(String text, List<Word> words, @Nullable String declared) {
    List<Mention> found = names.find(text, words);
    if (declared == null
        || declared.length() > LONGEST_SOUGHT_ID
        || idsByFoldedId.containsKey(Letters.fold(declared))) {
      return found;
    }
    NameIndex own = new NameIndex();
    own.add(declared, declared, false);
    found.addAll(own.find(text, words));
    found.sort(Comparator.comparingInt(Mention::start).thenComparingInt(mention -> -mention.end()));
    List<Mention> apart = new ArrayList<>();
    for (Mention mention : found) {
      if (apart.isEmpty() || mention.start() >= apart.get(apart.size() - 1).end()) {
        apart.add(mention);
      }
    }
    return apart;
  }
}
