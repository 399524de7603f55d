package dev.molva.stream;

import java.util.Map;
import org.apache.kafka.streams.state.RocksDBConfigSetter;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.Cache;
import org.rocksdb.CompressionType;
import org.rocksdb.IndexType;
import org.rocksdb.LRUCache;
import org.rocksdb.Options;

/** One block cache for all stores and small write buffers; by default each may take 100 MB. */
public final class SmallRocksDb implements RocksDBConfigSetter {
  private static final Cache SHARED = new LRUCache(48L << 20);

  @Override
  public void setConfig(String storeName, Options options, Map<String, Object> configs) {
    BlockBasedTableConfig table = (BlockBasedTableConfig) options.tableFormatConfig();
    table.setBlockCache(SHARED).setCacheIndexAndFilterBlocks(true);
    // Whole, a large file's index or filter outgrows a shard of the cache, and each get reads it
    // anew.
    table.setIndexType(IndexType.kTwoLevelIndexSearch).setPartitionFilters(true);
    options.setTableFormatConfig(table);
    options.setWriteBufferSize(4L << 20);
    options.setCompressionType(CompressionType.LZ4_COMPRESSION);
  }

  @Override
  public void close(String storeName, Options options) {}
}
