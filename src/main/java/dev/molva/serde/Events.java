package dev.molva.serde;

import dev.molva.BadRecordException;
import dev.molva.Resources;
import dev.molva.lexicon.LexiconScores;
import dev.molva.lexicon.Term;
import dev.molva.model.Sentiment;
import dev.molva.scoring.Enrichment;
import dev.molva.scoring.Post;
import dev.molva.scoring.ScoredPost;
import dev.molva.scoring.ScoredPost.Findings;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.jspecify.annotations.Nullable;

/**
 * Molva's results as records of the schemas in {@code schemas/}. JSON output is made from these.
 */
public final class Events {
  public static final Schema SCORED_POST = schema("ScoredPost");
  public static final Schema BRAND_SENTIMENT = schema("BrandSentiment");
  public static final Schema REJECTED = schema("Rejected");

  private static final int KEPT_BYTES = 256 * 1024;
  private static final Schema LABEL = inner(SCORED_POST, "label");
  private static final Schema PROBABILITIES = inner(SCORED_POST, "probabilities");
  private static final Schema BRAND_SCORE = inner(SCORED_POST, "brands");
  private static final Schema LEXICON = inner(SCORED_POST, "lexicon");
  private static final Schema STRENGTHS = inner(LEXICON, "sentistrength");
  private static final Schema TERM = inner(LEXICON, "terms");

  private Events() {}

  public static GenericRecord scored(ScoredPost scored) {
    Post post = scored.post();
    GenericRecord event = new GenericData.Record(SCORED_POST);
    event.put("id", post.id());
    event.put("source", post.source());
    event.put("created_at", post.createdAt().toEpochMilli());
    event.put("updated_at", post.updatedAt().toEpochMilli());
    event.put("deleted", post.deleted());
    event.put("content_hash", post.contentHash());
    event.put("revision", scored.revision());
    Findings findings = scored.findings();
    if (findings == null) {
      event.put("retweet", false);
      event.put("topics", List.of());
      event.put("brands", List.of());
      event.put("lemmas", List.of());
      return event;
    }
    Enrichment enrichment = findings.enrichment();
    event.put("retweet", enrichment.retweet());
    event.put("topics", enrichment.topics());
    event.put("language", enrichment.language().code());
    event.put("text", post.text());
    event.put("author", post.author());
    event.put("url", post.url());
    event.put("rating", post.rating());
    event.put("reach", post.reach());
    putSentiment(event, findings.verdict().overall());
    event.put(
        "brands",
        findings.verdict().brands().entrySet().stream()
            .map(brand -> brandScore(brand.getKey(), brand.getValue(), enrichment))
            .toList());
    event.put("lemmas", enrichment.lemmas());
    event.put("lexicon", lexicon(enrichment.lexicon()));
    event.put("model", findings.model());
    return event;
  }

  public static GenericRecord rejected(
      Origin origin, byte @Nullable [] value, BadRecordException cause) {
    GenericRecord event = new GenericData.Record(REJECTED);
    event.put("topic", origin.topic());
    event.put("partition", origin.partition());
    event.put("offset", origin.offset());
    event.put("timestamp", origin.timestampMs());
    event.put("code", cause.code().key());
    event.put("reason", cause.reason());
    event.put("size", value == null ? 0 : value.length);
    event.put(
        "value",
        value == null ? null : ByteBuffer.wrap(value, 0, Math.min(value.length, KEPT_BYTES)));
    return event;
  }

  private static GenericRecord brandScore(
      String brand, Sentiment sentiment, Enrichment enrichment) {
    GenericRecord score = new GenericData.Record(BRAND_SCORE);
    score.put("brand", brand);
    score.put("own_account", enrichment.ownBrands().contains(brand));
    putSentiment(score, sentiment);
    return score;
  }

  private static void putSentiment(GenericRecord target, Sentiment sentiment) {
    GenericRecord probabilities = new GenericData.Record(PROBABILITIES);
    probabilities.put("negative", sentiment.negative());
    probabilities.put("neutral", sentiment.neutral());
    probabilities.put("positive", sentiment.positive());
    target.put("label", new GenericData.EnumSymbol(LABEL, sentiment.label().key()));
    target.put("score", sentiment.score());
    target.put("probabilities", probabilities);
  }

  private static GenericRecord lexicon(LexiconScores result) {
    GenericRecord strengths = new GenericData.Record(STRENGTHS);
    strengths.put("positive", result.sentiStrength().positive());
    strengths.put("negative", result.sentiStrength().negative());
    strengths.put("terms", result.sentiStrength().terms().stream().map(Events::term).toList());
    GenericRecord lexicon = new GenericData.Record(LEXICON);
    lexicon.put("socal", result.soCal());
    lexicon.put("sentistrength", strengths);
    lexicon.put("terms", result.terms().stream().map(Events::term).toList());
    return lexicon;
  }

  private static GenericRecord term(Term found) {
    GenericRecord term = new GenericData.Record(TERM);
    term.put("lemma", found.lemma());
    term.put("start", found.start());
    term.put("end", found.end());
    term.put("value", found.value());
    return term;
  }

  public static Schema schema(String name) {
    return new Schema.Parser().parse(Resources.read("schemas/" + name + ".avsc"));
  }

  /** What a nullable field or an array holds. */
  private static Schema inner(Schema record, String field) {
    Schema schema = record.getField(field).schema();
    return schema.isUnion() ? schema.getTypes().get(1) : schema.getElementType();
  }
}
