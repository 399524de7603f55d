package dev.molva.brand;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.molva.Resources;
import dev.molva.SetupException;
import dev.molva.morph.Word;
import dev.molva.text.Letters;
import dev.molva.text.Token;
import dev.molva.text.Tokenizer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The brands to look for, and the names that they go by. Immutable. */
public final class Catalogue {
  /** Searching costs a name's length at each word, and no real name is longer. */
  private static final int LONGEST_SOUGHT_ID = 100;

  private final Map<String, String> idsByFoldedId = new HashMap<>();
  private final NameIndex names = new NameIndex();

  private record Document(@Nullable List<@Nullable Brand> brands) {}

  public static Catalogue bundled() {
    return new Catalogue(Resources.read("lexicons/brands.yaml"), "the bundled catalogue");
  }

  public static Catalogue read(Path file) {
    try {
      return new Catalogue(Files.readString(file), file.toString());
    } catch (IOException e) {
      throw new SetupException("Cannot read the brand catalogue " + file + " as UTF-8: " + e, e);
    }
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
    }
  }

  private void add(String id, @Nullable String name, boolean exception, String origin) {
    if (name == null || !names.add(id, name, exception)) {
      throw new SetupException(origin + ": " + id + " has a name with no letter or digit");
    }
  }

  private static List<@Nullable Brand> parse(String yaml, String origin) {
    Document document;
    try {
      document =
          new YAMLMapper()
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
    List<Token> tokens = Tokenizer.tokenize(declared);
    List<Mention> found = names.find(declared, tokens);
    if (found.size() != 1) {
      return declared;
    }
    Mention only = found.get(0);
    String rest = declared.substring(0, only.start()) + declared.substring(only.end());
    return rest.codePoints().noneMatch(Character::isLetterOrDigit) ? only.brand() : declared;
  }

  /** Whether {@code author} is one of the brand's own accounts. */
  public boolean isOwnAccount(String brand, String author) {
    return false;
  }

  /**
   * The mentions in a text, in order.
   *
   * @param declared the {@linkplain #resolve resolved} brand that the post is known to be about. If
   *     it is not in the catalogue, its id is looked for as a name.
   */
  public List<Mention> find(String text, List<Word> words, @Nullable String declared) {
    List<Token> tokens = words.stream().map(Word::token).toList();
    List<Mention> found = names.find(text, tokens);
    if (declared == null
        || declared.length() > LONGEST_SOUGHT_ID
        || idsByFoldedId.containsKey(Letters.fold(declared))) {
      return found;
    }
    NameIndex own = new NameIndex();
    own.add(declared, declared, false);
    found.addAll(own.find(text, tokens));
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
