package dev.molva.model;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import dev.molva.SetupException;
import dev.molva.model.Network.Sequence;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.List;

/**
 * A batch as each input that a graph may ask for. Molva's own graphs hold a row for each token,
 * with the texts end to end and no padding; a user's export takes a padded matrix.
 */
final class BatchInputs {
  /** For each row, its token's id. */
  static final String TOKENS = "tokens";

  /** For each row, its place in its text. */
  static final String PLACES = "places";

  /** The rows that are read, the same number for each text. */
  static final String READ = "read";

  /** For each row that is read, its text's number. */
  static final String READ_TEXTS = "read_texts";

  /** The number of texts, as a vector of one element. */
  static final String TEXTS = "texts";

  /** The first row of each text, then the number of rows. */
  static final String STARTS = "starts";

  /** Where each row would be in a padded batch, then where the padding would be. */
  static final String PADDED_PLACES = "padded_places";

  /** For each text and place, the rows there and at the next two, stopping at the text's last. */
  static final String TRIPLES = "triples";

  /** With a single row the CPU takes another kernel, which rounds differently. */
  private static final int FEWEST_READ = 2;

  private final OrtEnvironment environment;
  private final List<Sequence> batch;
  private final int[] starts;
  private int longest;
  private int readPerText = FEWEST_READ;

  private interface Cell {
    long at(int text, int place);
  }

  BatchInputs(OrtEnvironment environment, List<Sequence> batch) {
    this.environment = environment;
    this.batch = batch;
    starts = new int[batch.size() + 1];
    for (int text = 0; text < batch.size(); text++) {
      Sequence sequence = batch.get(text);
      starts[text + 1] = starts[text] + sequence.ids().length;
      longest = Math.max(longest, sequence.ids().length);
      readPerText = Math.max(readPerText, sequence.positions().length);
    }
  }

  /** A text with fewer positions than this repeats its own. */
  int readPerText() {
    return readPerText;
  }

  /** The caller closes it. */
  OnnxTensor tensor(String name) throws OrtException {
    int texts = batch.size();
    return switch (name) {
      case TOKENS -> vector(byRow((text, place) -> batch.get(text).ids()[place]));
      case PLACES -> vector(byRow((text, place) -> place));
      case READ -> vector(grid(readPerText, this::readRow));
      case READ_TEXTS -> vector(grid(readPerText, (text, place) -> text));
      case TEXTS -> vector(new long[] {texts});
      case STARTS -> ints(starts, starts.length);
      case PADDED_PLACES -> ints(paddedPlaces(), texts, longest);
      case TRIPLES -> longs(grid(3 * longest, this::tripleRow), texts, longest, 3);
      case "input_ids" -> padded((text, place) -> batch.get(text).ids()[place]);
      case "attention_mask" -> padded((text, place) -> 1);
      case "token_type_ids" -> padded((text, place) -> 0);
      default -> throw new SetupException("model.onnx has an input that Molva lacks: " + name);
    };
  }

  private long readRow(int text, int place) {
    int[] positions = batch.get(text).positions();
    return (long) starts[text] + positions[place % positions.length];
  }

  private long tripleRow(int text, int cell) {
    return Math.min(starts[text] + cell / 3 + cell % 3, starts[text + 1] - 1);
  }

  private int[] paddedPlaces() {
    int[] places = new int[batch.size() * longest];
    int row = 0;
    int padding = starts[batch.size()];
    for (int at = 0; at < places.length; at++) {
      places[at % longest < length(at / longest) ? row++ : padding++] = at;
    }
    return places;
  }

  private int length(int text) {
    return starts[text + 1] - starts[text];
  }

  private long[] byRow(Cell cell) {
    long[] values = new long[starts[batch.size()]];
    for (int text = 0; text < batch.size(); text++) {
      for (int place = 0; place < length(text); place++) {
        values[starts[text] + place] = cell.at(text, place);
      }
    }
    return values;
  }

  private long[] grid(int width, Cell cell) {
    long[] values = new long[batch.size() * width];
    Arrays.setAll(values, at -> cell.at(at / width, at % width));
    return values;
  }

  private OnnxTensor padded(Cell cell) throws OrtException {
    long[] values = grid(longest, (text, place) -> place < length(text) ? cell.at(text, place) : 0);
    return longs(values, batch.size(), longest);
  }

  private OnnxTensor vector(long[] values) throws OrtException {
    return longs(values, values.length);
  }

  private OnnxTensor longs(long[] values, long... shape) throws OrtException {
    return OnnxTensor.createTensor(environment, LongBuffer.wrap(values), shape);
  }

  private OnnxTensor ints(int[] values, long... shape) throws OrtException {
    return OnnxTensor.createTensor(environment, IntBuffer.wrap(values), shape);
  }
}
