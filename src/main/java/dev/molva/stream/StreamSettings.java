package dev.molva.stream;

import java.time.ZoneId;
import java.util.Map;

/**
 * How the topology runs.
 *
 * @param zone where days begin, and where times with no offset are read
 * @param statePartitions for the ledger and the buckets. Fixed by the first start, and independent
 *     of the inputs, so that those can be given more partitions later.
 * @param mostPending how many records this process may have in flight
 * @param kafka Kafka's own properties, which override Molva's defaults
 */
public record StreamSettings(
    Topics topics, ZoneId zone, int statePartitions, int mostPending, Map<String, String> kafka) {}
