package dev.molva.stream;

import dev.molva.model.Label;
import dev.molva.scoring.Post;
import dev.molva.scoring.ScoredPost;
import dev.molva.scoring.Totals;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.common.serialization.Serde;

/** One version of a post, reduced to what ranks it and what it adds to the windows. */
record Version(long updatedAtMs, boolean deleted, long contentHash, int period, List<Vote> votes) {
  static final Serde<Version> SERDE = Stored.serde(Version::write, Version::read);
  private static final List<Label> STORED_LABELS =
      List.of(Label.NEGATIVE, Label.NEUTRAL, Label.POSITIVE);

  /**
   * The greatest version wins. The last step only separates one content scored by two models, and
   * makes the order total, so that the winner never depends on which came first.
   */
  static final Comparator<Version> RANK =
      Comparator.comparingLong(Version::updatedAtMs)
          .thenComparing(Version::deleted)
          .thenComparingLong(Version::contentHash)
          .thenComparing(version -> version.votes().toString());

  record Vote(String brand, Label label, int scoreMillionths) {}

  static Version of(ScoredPost scored) {
    Post post = scored.post();
    List<Vote> votes = new ArrayList<>();
    if (scored.findings() != null) {
      scored
          .findings()
          .verdict()
          .brands()
          .forEach(
              (brand, said) -> votes.add(new Vote(brand, said.label(), said.scoreMillionths())));
    }
    return new Version(
        post.updatedAt().toEpochMilli(),
        post.deleted(),
        post.contentHash(),
        Bucket.periodOf(post.createdAt()),
        votes);
  }

  Stream<Delta> contribution() {
    return votes.stream()
        .map(
            v ->
                new Delta(
                    new Bucket(v.brand(), period), Totals.of(v.label(), v.scoreMillionths())));
  }

  private void write(DataOutputStream out) throws IOException {
    out.writeLong(updatedAtMs);
    out.writeBoolean(deleted);
    out.writeLong(contentHash);
    out.writeInt(period);
    out.writeInt(votes.size());
    for (Vote vote : votes) {
      out.writeUTF(vote.brand());
      out.writeByte(STORED_LABELS.indexOf(vote.label()));
      out.writeInt(vote.scoreMillionths());
    }
  }

  private static Version read(DataInputStream in) throws IOException {
    Version version =
        new Version(
            in.readLong(), in.readBoolean(), in.readLong(), in.readInt(), new ArrayList<>());
    for (int left = in.readInt(); left > 0; left--) {
      version.votes.add(new Vote(in.readUTF(), STORED_LABELS.get(in.readByte()), in.readInt()));
    }
    return version;
  }
}
