import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import io.grpc.CallOptions;
import io.grpc.ManagedChannelBuilder;
import io.grpc.MethodDescriptor;
import io.grpc.stub.ClientCalls;
import io.lettuce.core.ClientOptions;
import io.lettuce.core.RedisClient;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.sql.DriverManager;
import java.time.Duration;
import java.util.Scanner;
import java.util.concurrent.TimeUnit;
import org.springframework.http.client.SimpleClientHttpRequestFactory;
import org.springframework.web.client.RestTemplate;

public class Client {
  interface Taker {
    void take(String step, int timeoutMs) throws Exception;
  }

  static class Text implements MethodDescriptor.Marshaller<String> {
    public InputStream stream(String text) {
      return new ByteArrayInputStream(text.getBytes());
    }

    public String parse(InputStream reply) {
      return "";
    }
  }

  static Taker grpc(String address) {
    var channel = ManagedChannelBuilder.forTarget(address).usePlaintext().build();
    return (name, timeoutMs) -> {
      var method = MethodDescriptor.newBuilder(new Text(), new Text()).setType(MethodDescriptor.MethodType.UNARY);
      var options = CallOptions.DEFAULT.withDeadlineAfter(timeoutMs, TimeUnit.MILLISECONDS);
      ClientCalls.blockingUnaryCall(channel, method.setFullMethodName("shop.Menu/" + name).build(), options, name);
    };
  }

  static Taker postgresql(String address, String password) throws Exception {
    var url = "jdbc:postgresql://" + address + "/shop?user=app&password=" + password;
    var connection = DriverManager.getConnection(url);
    return (sql, timeoutMs) -> {
      if (sql.equals("POOL")) {
        var config = new HikariConfig();
        config.setJdbcUrl(url);
        config.setMaximumPoolSize(1);
        config.setConnectionTimeout(timeoutMs + 2000);
        var pool = new HikariDataSource(config);
        pool.getConnection();
        pool.getConnection();
      }
      var statement = connection.createStatement();
      statement.setQueryTimeout(1 + timeoutMs / 1000);
      statement.execute(sql);
    };
  }

  static Taker redis(String address, String password) {
    var client = RedisClient.create("redis://" + password + "@" + address);
    client.setOptions(ClientOptions.builder().autoReconnect(false).build());
    var connection = client.connect();
    return (key, timeoutMs) -> {
      connection.setTimeout(Duration.ofMillis(timeoutMs));
      connection.sync().get(key);
    };
  }

  static Taker web(String url) {
    return (path, timeoutMs) -> {
      var requests = new SimpleClientHttpRequestFactory();
      requests.setReadTimeout(timeoutMs);
      new RestTemplate(requests).getForObject(url + path, String.class);
    };
  }

  static void call(String[] words) throws Exception {
    var address = words[1] + ":" + words[2];
    var taker = switch (words[0]) {
      case "grpc" -> grpc(address);
      case "postgresql" -> postgresql(address, words[3]);
      case "redis" -> redis(address, words[3]);
      default -> web(words[0] + "://" + address + "/");
    };
    var steps = words[5].split(";");
    for (var i = 0; i < steps.length - 1; i++) {
      try {
        taker.take(steps[i], 60_000);
      } catch (Exception ignored) {
        // Only the last step's error is wanted.
      }
    }
    taker.take(steps[steps.length - 1], Integer.parseInt(words[4]));
  }

  public static void main(String[] args) {
    for (var lines = new Scanner(System.in); lines.hasNextLine(); System.out.print('\0')) {
      try {
        call(lines.nextLine().split(" ", 6));
      } catch (Exception error) {
        System.out.print(error);
        for (var cause = error.getCause(); cause != null; cause = cause.getCause()) {
          System.out.print("\nCaused by: " + cause);
        }
      }
    }
    System.out.flush();
    System.exit(0);
  }
}
