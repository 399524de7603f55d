package dev.molva.model;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.molva.Mutator;
import dev.molva.SetupException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SafetensorsMutationTest {
  private static final int DATA_BYTES = 48;

  @TempDir Path folder;

  @Test
  void shouldReadOrRefuseAnyMutationAndAllocateNoMoreThanTheFileHolds() throws IOException {
    Map<String, Object> tensors = new TreeMap<>();
    tensors.put("a", tensor("F32", List.of(2, 3), 0, 24));
    tensors.put("b", tensor("F16", List.of(4), 24, 32));
    tensors.put("c", tensor("BF16", List.of(2, 1, 4), 32, DATA_BYTES));
    byte[] header = new ObjectMapper().writeValueAsBytes(tensors);
    Mutator mutator = new Mutator(1);
    int read = 0;
    int refused = 0;
    for (int i = 0; i < 10_000; i++) {
      // Half keep a true length before the header, so that their damage is reached.
      byte[] bytes = i % 2 == 0 ? mutator.mutate(file(header)) : file(mutator.mutate(header));
      Path file = Files.write(folder.resolve(i + ".safetensors"), bytes);
      try {
        Safetensors weights = new Safetensors(file);
        for (String name : tensors.keySet()) {
          assertThat(weights.get(name).floats().length).as("%d", i).isLessThan(bytes.length);
        }
        read++;
      } catch (SetupException e) {
        refused++;
      }
    }
    assertThat(List.of(read, refused)).allMatch(count -> count > 100);
  }

  private static Map<String, Object> tensor(String type, List<Integer> shape, int from, int to) {
    return new TreeMap<>(Map.of("dtype", type, "shape", shape, "data_offsets", List.of(from, to)));
  }

  private static byte[] file(byte[] header) {
    return ByteBuffer.allocate(Long.BYTES + header.length + DATA_BYTES)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putLong(header.length)
        .put(header)
        .array();
  }
}
