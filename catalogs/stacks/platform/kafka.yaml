# A broker says nothing of a consumer's failures. kafka_exporter runs beside it.
id: kafka
runs: [queue]
speaks: [kafka]
image: apache/kafka:3.8.0

formats:
  - line: "[{time:comma}] {level} {text} ({source})"
    levels: { info: INFO, warn: WARN, error: ERROR }

events:
  process.started:
    { level: info, source: kafka.server.KafkaRaftServer, text: "[KafkaRaftServer nodeId=0] Kafka Server started" }
  process.crashed: { level: error, source: kafka.Kafka$, text: Exiting Kafka due to fatal exception }
  group.rebalanced:
    level: info
    source: kafka.coordinator.group.GroupCoordinator
    text: "[GroupCoordinator 0]: Preparing to rebalance group {peer} in state PreparingRebalance with old generation {pid} (__consumer_offsets-{small}) (reason: {upset})"
  message.refused:
    level: warn
    source: kafka.server.KafkaApis
    text: "[KafkaApi-0] Produce request from client {peer} on partition {topic}-0 failed due to THROTTLING_QUOTA_EXCEEDED"
  request.rejected:
    when: { reason: credential }
    level: info
    source: org.apache.kafka.common.network.Selector
    text: "[SocketServer listenerType=BROKER, nodeId=0] Failed authentication with {peer} (Authentication failed: Invalid username or password)"
  handler.aborted:
    level: error
    source: kafka.server.ReplicaManager
    text: "[ReplicaManager broker=0] Error processing append operation on partition {topic}-0"
  chore.failed: { level: warn, source: kafka.network.Processor, text: "{chore_error}" }
  health.checked:
    level: info
    source: kafka.coordinator.group.GroupMetadataManager
    text: "[GroupMetadataManager brokerId=0] Removed 0 expired offsets in {took_ms} milliseconds."
  discovery.refreshed:
    level: info
    source: org.apache.kafka.clients.NetworkClient
    text: "[NodeToControllerChannelManager id=0 name=forwarding] Node 0 disconnected."

phrases:
  upset:
    membership: "Adding new member consumer-{small}-{hex} with group instance id None; client reason: need to re-join with the given member-id"
    lateness: "Removing member consumer-{small}-{hex} on LeaveGroup; client reason: consumer poll timeout has expired."
  chore_error:
    - "[SocketServer listenerType=BROKER, nodeId=0] Unexpected error from /{caller_ip}; closing connection"
    - "Attempting to send response via channel for which there is no open connection, connection id {caller_ip}:{local_port}"

served:
  kafka:
    span: append {topic}
    attributes: { messaging.system: kafka, messaging.destination.name: "{topic}", error.type: "{error}" }
called:
  kafka:
    span: deliver {topic}
    attributes:
      messaging.system: kafka
      messaging.destination.name: "{topic}"
      messaging.consumer.group.name: "{peer}"
      error.type: "{error}"

labels: { job: "{component}", namespace: "{namespace}", pod: "{pod}", topic: "{topic}" }
series:
  kafka_server_brokertopicmetrics_messagesin_total: { type: counter, help: Messages accepted., value: writes_per_s }
  kafka_server_brokertopicmetrics_failedproducerequests_total:
    { type: counter, help: Failed produce requests., value: errors_per_s }
  kafka_server_messages_fetched_total: { type: counter, help: Messages handed to consumers., value: deliveries_per_s }
  kafka_consumergroup_lag:
    type: gauge
    help: Messages that the slowest group is behind.
    value: queue_depth
    labels: &group { consumergroup: "{group}", partition: "0" }
  kafka_consumergroup_lag_seconds:
    { type: gauge, help: How long the slowest group is behind., value: lag_s, fraction: true, labels: *group }
