package dev.molva.stream;

import dev.molva.model.Label;
import dev.molva.scoring.Breakdown;
import dev.molva.scoring.Counts;
import dev.molva.scoring.Enrichment;
import dev.molva.scoring.Post;
import dev.molva.scoring.ScoredPost;
import dev.molva.scoring.Totals;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.avro.io.Decoder;
import org.apache.avro.io.Encoder;
import org.apache.kafka.common.serialization.Serde;

/**
 * One version of a post, reduced to what ranks it and what it adds to the windows.
 *
 * @param votes none for a brand whose own account wrote it
 * @param excerpt the start of a negative post's text, for alerts; otherwise empty
 */
record Version(Rank rank, int period, List<Vote> votes, Traits traits, String excerpt) {
  static final Serde<Version> SERDE =
      Stored.compact(Version::write, Version::read, Version::readFormatOne);

  /**
   * The greatest version wins. The steps after the rank only separate one content that was scored
   * twice, and make the order total, so that the winner never depends on which came first.
   */
  static final Comparator<Version> ORDER =
      Comparator.comparing(Version::rank)
          .thenComparing(version -> version.traits().source())
          .thenComparing(version -> version.withoutExcerpt().toString());

  private static final List<Label> STORED_LABELS =
      List.of(Label.NEGATIVE, Label.NEUTRAL, Label.POSITIVE);
  private static final int LONGEST_SOURCE = 64;
  private static final int LONGEST_EXCERPT = 200;

  /** More people than there are, and so far below 2^63 that no window's sum overflows. */
  private static final long GREATEST_REACH = 10_000_000_000L;

  record Vote(String brand, Label label, int scoreMillionths) {}

  /**
   * What the windows break posts down by.
   *
   * @param source empty if it is not known, or too long to list
   */
  record Traits(String source, boolean retweet, long reach, List<String> topics) {
    static final Traits NONE = new Traits("", false, 1, List.of());

    static Traits of(Post post, Enrichment enrichment) {
      Long reach = post.reach();
      return new Traits(
          post.source().length() > LONGEST_SOURCE ? "" : post.source(),
          enrichment.retweet(),
          reach == null || reach < 0 ? 1 : Math.min(reach, GREATEST_REACH),
          enrichment.topics());
    }
  }

  static Version of(ScoredPost scored) {
    Post post = scored.post();
    ScoredPost.Findings findings = scored.findings();
    List<Vote> votes = new ArrayList<>();
    boolean negative = false;
    if (findings != null) {
      for (var said : findings.verdict().brands().entrySet()) {
        if (!findings.enrichment().ownBrands().contains(said.getKey())) {
          Label label = said.getValue().label();
          votes.add(new Vote(said.getKey(), label, said.getValue().scoreMillionths()));
          negative |= label == Label.NEGATIVE;
        }
      }
    }
    return new Version(
        Rank.of(post, scored.revision()),
        Bucket.periodOf(post.createdAt()),
        votes,
        findings == null || votes.isEmpty() ? Traits.NONE : Traits.of(post, findings.enrichment()),
        negative ? excerpt(post.text()) : "");
  }

  private static String excerpt(String text) {
    if (text.length() <= LONGEST_EXCERPT) {
      return text;
    }
    return text.substring(0, text.offsetByCodePoints(LONGEST_EXCERPT, -1)) + "…";
  }

  /** As a promoted replay sends it. With no excerpt, it sets off no alert. */
  Version withRevision(long revision) {
    Rank revised = new Rank(rank.updatedAtMs(), rank.deleted(), revision, rank.contentHash());
    return new Version(revised, period, votes, traits, "");
  }

  Version withoutExcerpt() {
    return new Version(rank, period, votes, traits, "");
  }

  List<Delta> contribution() {
    List<Delta> deltas = new ArrayList<>(votes.size());
    for (Vote vote : votes) {
      deltas.add(contribution(vote));
    }
    return deltas;
  }

  private Delta contribution(Vote vote) {
    Counts post = Counts.of(vote.label(), 1);
    return new Delta(
        new Bucket(vote.brand(), period),
        new Totals(
            post,
            vote.scoreMillionths(),
            traits.retweet() ? Counts.ZERO : post,
            Counts.of(vote.label(), traits.reach()),
            traits.source().isEmpty()
                ? Breakdown.EMPTY
                : Breakdown.of(List.of(traits.source()), post),
            Breakdown.of(traits.topics(), post)));
  }

  private void write(Encoder out) throws IOException {
    out.writeLong(rank.updatedAtMs());
    out.writeBoolean(rank.deleted());
    out.writeLong(rank.revision());
    out.writeLong(rank.contentHash());
    out.writeInt(period);
    Stored.writeList(votes, Version::writeVote, out);
    out.writeString(traits.source());
    out.writeBoolean(traits.retweet());
    out.writeLong(traits.reach());
    Stored.writeList(traits.topics(), (topic, to) -> to.writeString(topic), out);
    out.writeString(excerpt);
  }

  private static Version read(Decoder in) throws IOException {
    return new Version(
        new Rank(in.readLong(), in.readBoolean(), in.readLong(), in.readLong()),
        in.readInt(),
        Stored.readList(Version::readVote, in),
        new Traits(
            in.readString(),
            in.readBoolean(),
            in.readLong(),
            Stored.readList(Decoder::readString, in)),
        in.readString());
  }

  private static void writeVote(Vote vote, Encoder out) throws IOException {
    out.writeString(vote.brand());
    out.writeInt(STORED_LABELS.indexOf(vote.label()));
    out.writeInt(vote.scoreMillionths());
  }

  private static Vote readVote(Decoder in) throws IOException {
    return new Vote(in.readString(), STORED_LABELS.get(in.readInt()), in.readInt());
  }

  private static Version readFormatOne(DataInputStream in) throws IOException {
    Rank rank = new Rank(in.readLong(), in.readBoolean(), 0, in.readLong());
    int period = in.readInt();
    List<Vote> votes = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      votes.add(new Vote(in.readUTF(), STORED_LABELS.get(in.readByte()), in.readInt()));
    }
    return new Version(rank, period, votes, Traits.NONE, "");
  }
}
