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

  /** The rows that are read, text by text. */
  static final String READ = "read";

  /** For each row that is read, its text's number. */
  static final String READ_TEXTS = "read_texts";

  /** The same number of cells for each text, each with a place of its own in {@link #READ}. */
  static final String READ_GRID = "read_grid";

  /** For each row that is read, its cell in {@link #READ_GRID}. */
  static final String READ_CELLS = "read_cells";

  /** The number of texts, as a vector of one element. */
  static final String TEXTS = "texts";

  /** The first row of each text, then the number of rows. */
  static final String STARTS = "starts";

  /** Where each row would be in a padded batch, then where the padding would be. */
  static final String PADDED_PLACES = "padded_places";

  /** For each text and place, the rows there and at the next two, stopping at the text's last. */
  static final String TRIPLES = "triples";

  private final OrtEnvironment environment;
  private final List<Sequence> batch;
  private final int[] starts;
  private final int[] readStarts;
  private int longest;
  private int mostRead;

  private interface Cell {
    long at(int text, int place);
  }

  BatchInputs(OrtEnvironment environment, List<Sequence> batch) {
    this.environment = environment;
    this.batch = batch;
    starts = new int[batch.size() + 1];
    readStarts = new int[batch.size() + 1];
    for (int text = 0; text < batch.size(); text++) {
      Sequence sequence = batch.get(text);
      starts[text + 1] = starts[text] + sequence.ids().length;
      longest = Math.max(longest, sequence.ids().length);
      readStarts[text + 1] = readStarts[text] + sequence.positions().length;
      mostRead = Math.max(mostRead, sequence.positions().length);
    }
  }

  /** The caller closes it. */
  OnnxTensor tensor(String name) throws OrtException {
    int texts = batch.size();
    return switch (name) {
      case TOKENS -> vector(endToEnd(starts, (text, place) -> batch.get(text).ids()[place]));
      case PLACES -> vector(endToEnd(starts, (text, place) -> place));
      case READ -> byRead((text, n) -> (long) starts[text] + batch.get(text).positions()[n]);
      case READ_TEXTS -> byRead((text, n) -> text);
      case READ_GRID ->
          vector(
              grid(
                  mostRead, (text, n) -> Math.min(readStarts[text] + n, readStarts[text + 1] - 1)));
      case READ_CELLS -> byRead((text, n) -> (long) text * mostRead + n);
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

  /**
   * With a single row the CPU takes another kernel, which rounds differently, so that is doubled.
   */
  private OnnxTensor byRead(Cell cell) throws OrtException {
    long[] values = endToEnd(readStarts, cell);
    return vector(values.length == 1 ? new long[] {values[0], values[0]} : values);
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

  private long[] endToEnd(int[] firsts, Cell cell) {
    long[] values = new long[firsts[batch.size()]];
    for (int text = 0; text < batch.size(); text++) {
      for (int at = firsts[text]; at < firsts[text + 1]; at++) {
        values[at] = cell.at(text, at - firsts[text]);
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
