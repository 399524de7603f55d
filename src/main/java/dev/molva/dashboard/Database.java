package dev.molva.dashboard;

import dev.molva.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;

/**
 * A SQLite file that can always be made again from a topic, and so is emptied when it is damaged or
 * has another layout. One thread writes, inside a transaction. Any thread reads what is committed.
 */
final class Database implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Database.class);

  /** A negative cache size is in KiB. Beyond it, pages come from the system's file cache. */
  private static final int WRITE_CACHE = -8 * 1024;

  private static final int KEPT_JOURNAL_BYTES = 16 << 20;

  private final Path file;
  private final String layout;
  private final Map<String, PreparedStatement> statements = new HashMap<>();
  private final ReadWriteLock replacing = new ReentrantReadWriteLock();
  private Connection writer;
  private volatile boolean damaged;

  interface Row<T> {
    T from(ResultSet row) throws SQLException;
  }

  /** {@code layout} is the SQL that makes the tables. Any change to its text empties the file. */
  Database(Path file, String layout) {
    this.file = file;
    this.layout = layout;
    try {
      Files.createDirectories(Objects.requireNonNull(file.getParent()));
      writer = openOrReplace();
    } catch (IOException | SQLException e) {
      throw new SetupException("Cannot open the dashboard's index " + file + ": " + e, e);
    }
  }

  private Connection openOrReplace() throws IOException, SQLException {
    try {
      return open();
    } catch (SQLException e) {
      LOG.info("Rebuilding {}: {}", file, e.getMessage());
      return replace();
    }
  }

  private Connection replace() throws IOException, SQLException {
    for (String suffix : List.of("", "-wal", "-shm")) {
      Files.deleteIfExists(Path.of(file + suffix));
    }
    return open();
  }

  private Connection open() throws SQLException {
    SQLiteConfig config = new SQLiteConfig();
    config.setJournalMode(SQLiteConfig.JournalMode.WAL);
    config.setSynchronous(SQLiteConfig.SynchronousMode.NORMAL);
    config.setJournalSizeLimit(KEPT_JOURNAL_BYTES);
    config.setCacheSize(WRITE_CACHE);
    config.setGetGeneratedKeys(false);
    Connection connection = connect(config);
    try (Statement statement = connection.createStatement()) {
      // A deleted post's text is overwritten, not only unlinked.
      statement.execute("PRAGMA secure_delete = ON");
      connection.setAutoCommit(false);
      int version = statement.executeQuery("PRAGMA user_version").getInt(1);
      if (version == 0) {
        statement.executeUpdate(layout + "PRAGMA user_version = " + layout.hashCode());
      } else if (version != layout.hashCode()) {
        throw new SQLException("it was made by another version of Molva or for another zone");
      }
      connection.commit();
      return connection;
    } catch (SQLException e) {
      connection.close();
      throw e;
    }
  }

  private Connection connect(SQLiteConfig config) throws SQLException {
    return config.createConnection("jdbc:sqlite:" + file.toUri());
  }

  /** Returns how many rows the statement changed. */
  int write(String sql, Object... parameters) {
    try {
      return bind(prepared(sql), parameters).executeUpdate();
    } catch (SQLException e) {
      throw failed(e);
    }
  }

  /** For the writer, which sees what it has not committed yet. */
  <T> List<T> peek(String sql, Row<T> row, Object... parameters) {
    try {
      List<T> rows = new ArrayList<>();
      each(bind(prepared(sql), parameters), row, rows::add);
      return rows;
    } catch (SQLException e) {
      throw failed(e);
    }
  }

  void commit() {
    try {
      writer.commit();
    } catch (SQLException e) {
      throw failed(e);
    }
  }

  <T> List<T> read(String sql, Row<T> row, Object... parameters) {
    List<T> rows = new ArrayList<>();
    scan(sql, row, rows::add, parameters);
    return rows;
  }

  /** Holds one row in memory at a time. */
  <T> void scan(String sql, Row<T> row, Consumer<T> receiver, Object... parameters) {
    SQLiteConfig config = new SQLiteConfig();
    config.setReadOnly(true);
    replacing.readLock().lock();
    try (Connection reader = connect(config);
        PreparedStatement statement = reader.prepareStatement(sql)) {
      each(bind(statement, parameters), row, receiver);
    } catch (SQLException e) {
      throw failed(e);
    } finally {
      replacing.readLock().unlock();
    }
  }

  /** Whether any statement has found the file damaged since it was opened. */
  boolean isDamaged() {
    return damaged;
  }

  /** Drops what is not committed or, if {@code empty}, everything. */
  void reopen(boolean empty) {
    replacing.writeLock().lock();
    try {
      close();
      writer = empty ? replace() : openOrReplace();
      damaged = false;
    } catch (IOException | SQLException e) {
      throw new IllegalStateException("Cannot open " + file + ": " + e, e);
    } finally {
      replacing.writeLock().unlock();
    }
  }

  private PreparedStatement prepared(String sql) throws SQLException {
    PreparedStatement statement = statements.get(sql);
    if (statement == null) {
      statement = writer.prepareStatement(sql);
      statements.put(sql, statement);
    }
    return statement;
  }

  private static PreparedStatement bind(PreparedStatement statement, Object... parameters)
      throws SQLException {
    for (int i = 0; i < parameters.length; i++) {
      statement.setObject(i + 1, parameters[i]);
    }
    return statement;
  }

  private static <T> void each(PreparedStatement query, Row<T> row, Consumer<T> receiver)
      throws SQLException {
    try (ResultSet rows = query.executeQuery()) {
      while (rows.next()) {
        receiver.accept(row.from(rows));
      }
    }
  }

  private IllegalStateException failed(SQLException cause) {
    if (cause.getErrorCode() == SQLiteErrorCode.SQLITE_CORRUPT.code
        || cause.getErrorCode() == SQLiteErrorCode.SQLITE_NOTADB.code) {
      damaged = true;
    }
    return new IllegalStateException(file + ": " + cause.getMessage(), cause);
  }

  @Override
  public void close() {
    statements.clear();
    try {
      writer.close();
    } catch (SQLException e) {
      throw failed(e);
    }
  }
}
