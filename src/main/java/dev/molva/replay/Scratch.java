package dev.molva.replay;

import dev.molva.SetupException;
import dev.molva.serde.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.BiConsumer;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.BloomFilter;
import org.rocksdb.Cache;
import org.rocksdb.Filter;
import org.rocksdb.IndexType;
import org.rocksdb.LRUCache;
import org.rocksdb.Options;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.WriteOptions;

/**
 * Tables in a temporary folder, for whatever a replay must know of each post, so that its memory
 * does not grow with their number. All of it can be read again from Kafka. Thread-safe until
 * closed.
 */
final class Scratch implements AutoCloseable {
  static {
    RocksDB.loadLibrary();
  }

  private final Cache cache = new LRUCache(64L << 20);
  private final Filter filter = new BloomFilter(10);
  private final WriteOptions unlogged = new WriteOptions().setDisableWAL(true);
  private final Options options = new Options();
  private final Path folder;
  private final RocksDB database;
  private char lastTable = 'a';

  Scratch() {
    options
        .setCreateIfMissing(true)
        .setWriteBufferSize(16L << 20)
        .setAvoidFlushDuringShutdown(true)
        .setTableFormatConfig(
            new BlockBasedTableConfig()
                .setBlockCache(cache)
                .setFilterPolicy(filter)
                .setCacheIndexAndFilterBlocks(true)
                // A large file's whole index or filter would not fit in a shard of the cache, and
                // would be read again for every look-up.
                .setIndexType(IndexType.kTwoLevelIndexSearch)
                .setPartitionFilters(true));
    try {
      folder = Files.createTempDirectory("molva-replay-");
      database = RocksDB.open(options, folder.resolve("tables").toString());
    } catch (IOException | RocksDBException e) {
      throw failure(e);
    }
  }

  Path folder() {
    return folder;
  }

  <V> Table<V> table(Class<V> type) {
    return new Table<>(String.valueOf(lastTable++), type);
  }

  final class Table<V> {
    private final String prefix;
    private final Class<V> type;

    private Table(String prefix, Class<V> type) {
      this.prefix = prefix;
      this.type = type;
    }

    @Nullable V get(String key) {
      try {
        byte[] value = database.get(bytes(key));
        return value == null ? null : read(value);
      } catch (RocksDBException e) {
        throw failure(e);
      }
    }

    void put(String key, V value) {
      try {
        database.put(unlogged, bytes(key), Json.MAPPER.writeValueAsBytes(value));
      } catch (RocksDBException | IOException e) {
        throw failure(e);
      }
    }

    /** In the order of the keys. */
    void forEach(BiConsumer<String, V> each) {
      try (RocksIterator entries = database.newIterator()) {
        for (entries.seek(bytes("")); entries.isValid(); entries.next()) {
          String key = new String(entries.key(), StandardCharsets.UTF_8);
          if (!key.startsWith(prefix)) {
            break;
          }
          each.accept(key.substring(prefix.length()), read(entries.value()));
        }
        entries.status();
      } catch (RocksDBException e) {
        throw failure(e);
      }
    }

    private byte[] bytes(String key) {
      return (prefix + key).getBytes(StandardCharsets.UTF_8);
    }

    private V read(byte[] value) {
      try {
        return Json.MAPPER.readValue(value, type);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private static SetupException failure(Exception cause) {
    return new SetupException(
        "Cannot use the temporary folder (JAVA_OPTS=-Djava.io.tmpdir=... names another): " + cause,
        cause);
  }

  @Override
  public void close() {
    database.close();
    options.close();
    unlogged.close();
    filter.close();
    cache.close();
    FileUtils.deleteQuietly(folder.toFile());
  }
}
