# Spans and histograms as OpenTelemetry's instrumentation makes them, for other stacks to extend.
id: opentelemetry

labels: { job: "{component}", namespace: "{namespace}", pod: "{pod}", instance: "{pod_ip}:{port}" }

served:
  http:
    span: "{method} {route}"
    attributes:
      http.request.method: "{method}"
      http.route: "{route}"
      http.response.status_code: "{http_status}"
      url.scheme: http
      error.type: "{error}"
    histogram:
      name: http_server_request_duration_seconds
      help: Duration of HTTP server requests.
      labels: { http_request_method: "{method}", http_route: "{route}", http_response_status_code: "{http_status}" }
  grpc:
    span: "{rpc_service}/{operation:pascal}"
    attributes: &rpc
      rpc.system: grpc
      rpc.service: "{rpc_service}"
      rpc.method: "{operation:pascal}"
      rpc.grpc.status_code: "{grpc_status}"
    histogram:
      name: rpc_server_duration_milliseconds
      help: Duration of inbound RPCs.
      labels: { rpc_method: "{operation:pascal}", rpc_grpc_status_code: "{grpc_status}" }
  kafka:
    span: process {topic}
    attributes:
      messaging.system: kafka
      messaging.operation.type: process
      messaging.destination.name: "{topic}"
      messaging.consumer.group.name: "{component}"
      error.type: "{error}"
    histogram:
      name: messaging_process_duration_seconds
      help: Duration of processing a message.
      labels: { messaging_destination_name: "{topic}", error_type: "{error}" }

called:
  http:
    span: "{method} {route}"
    attributes:
      http.request.method: "{method}"
      url.template: "{route}"
      server.address: "{peer_host}"
      server.port: "{peer_port}"
      http.response.status_code: "{http_status}"
      error.type: "{error}"
    histogram:
      name: http_client_request_duration_seconds
      help: Duration of HTTP client requests.
      labels: { server_address: "{peer}", http_response_status_code: "{http_status}" }
  grpc:
    span: "{rpc_service}/{operation:pascal}"
    attributes: { <<: *rpc, server.address: "{peer_host}", server.port: "{peer_port}" }
    histogram:
      name: rpc_client_duration_milliseconds
      help: Duration of outbound RPCs.
      labels: { server_address: "{peer}", rpc_grpc_status_code: "{grpc_status}" }
  postgresql:
    span: "{sql_verb} {table}"
    attributes:
      db.system.name: postgresql
      db.namespace: "{database}"
      db.collection.name: "{table}"
      db.operation.name: "{sql_verb}"
      db.query.text: "{sql}"
      server.address: "{peer_host}"
      server.port: "{peer_port}"
      error.type: "{error}"
    histogram:
      name: db_client_operation_duration_seconds
      help: Duration of database client operations.
      labels: { server_address: "{peer}", db_operation_name: "{sql_verb}", error_type: "{error}" }
  redis:
    span: "{command}"
    attributes:
      db.system.name: redis
      db.operation.name: "{command}"
      db.query.text: "{command} {table}:?"
      server.address: "{peer_host}"
      server.port: "{peer_port}"
      error.type: "{error}"
    histogram:
      name: db_client_operation_duration_seconds
      help: Duration of database client operations.
      labels: { server_address: "{peer}", db_operation_name: "{command}", error_type: "{error}" }
  kafka:
    span: send {topic}
    attributes:
      messaging.system: kafka
      messaging.operation.type: send
      messaging.destination.name: "{topic}"
      server.address: "{peer_host}"
      error.type: "{error}"
    histogram:
      name: messaging_client_operation_duration_seconds
      help: Duration of messaging operations.
      labels: { messaging_destination_name: "{topic}", error_type: "{error}" }
