package org.airgraph.testing;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A client of the Engine API that waits for its replies. For one thread at a time. */
public final class EngineClient implements AutoCloseable {
  public static final int GLOBAL = -1;

  private static final ObjectMapper JSON = new ObjectMapper();
  private static final HttpClient HTTP =
      HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).executor(Runnable::run).build();
  private static final long PATIENCE_SECONDS = 120;

  private final BlockingQueue<String> replies = new LinkedBlockingQueue<>();
  private final BlockingQueue<String> notifications = new LinkedBlockingQueue<>();
  private final WebSocket socket;
  private int lastId;

  /** Connects, with further headers as pairs of name and value, and takes the greeting. */
  public EngineClient(URI address, String... headers) {
    WebSocket.Builder builder = HTTP.newWebSocketBuilder();
    for (int index = 0; index < headers.length; index += 2) {
      builder.header(headers[index], headers[index + 1]);
    }
    socket = builder.buildAsync(address, new Receiver()).join();
    notification();
  }

  /** Reads JSON that is written with single quotes. */
  public static JsonNode json(String text) {
    return parse(text.replace('\'', '"'));
  }

  /** Opens the served app, and gives its handle. */
  public int openDoc() {
    return handle(GLOBAL, "OpenDoc", "engineData");
  }

  /** Calls a method that gives an object, and gives its handle. */
  public int handle(int handle, String method, Object... parameters) {
    return call(handle, method, parameters).at("/qReturn/qHandle").asInt();
  }

  /** The result of a call that must succeed. */
  public JsonNode call(int handle, String method, Object... parameters) {
    send(handle, method, parameters);
    return result();
  }

  /** The whole reply to a call. */
  public JsonNode ask(int handle, String method, Object... parameters) {
    send(handle, method, parameters);
    return reply();
  }

  /** Sends a request without waiting for its reply. */
  public void send(int handle, String method, Object... parameters) {
    ObjectNode request = JSON.createObjectNode().put("jsonrpc", "2.0").put("id", ++lastId);
    request.put("handle", handle).put("method", method).set("params", JSON.valueToTree(parameters));
    sendText(request.toString());
  }

  public void sendText(String message) {
    socket.sendText(message, true).join();
  }

  /** The next reply; once the connection is closed, {@code {"closed": STATUS}}. */
  public JsonNode reply() {
    return next(replies);
  }

  /** The result of the next reply, which must have one. */
  public JsonNode result() {
    JsonNode reply = reply();
    if (!reply.has("result")) {
      throw new AssertionError(reply.toString());
    }
    return reply.get("result");
  }

  /** The next message that answers no request. */
  public JsonNode notification() {
    return next(notifications);
  }

  private static JsonNode next(BlockingQueue<String> queue) {
    try {
      return parse(
          Objects.requireNonNull(
              queue.poll(PATIENCE_SECONDS, TimeUnit.SECONDS), "No message came"));
    } catch (InterruptedException stop) {
      throw new IllegalStateException(stop);
    }
  }

  private static JsonNode parse(String text) {
    try {
      return JSON.readTree(text);
    } catch (JsonProcessingException malformed) {
      throw new UncheckedIOException(malformed);
    }
  }

  @Override
  public void close() {
    socket.abort();
  }

  private final class Receiver implements WebSocket.Listener {
    private StringBuilder message = new StringBuilder();

    @Override
    public @Nullable CompletionStage<?> onText(WebSocket from, CharSequence part, boolean last) {
      message.append(part);
      if (last) {
        String text = message.toString();
        message = new StringBuilder();
        (text.startsWith("{\"jsonrpc\":\"2.0\",\"id\":") ? replies : notifications).add(text);
      }
      from.request(1);
      return null;
    }

    @Override
    public @Nullable CompletionStage<?> onClose(WebSocket from, int status, String reason) {
      replies.add("{\"closed\":" + status + "}");
      return null;
    }

    @Override
    public void onError(WebSocket from, Throwable failure) {
      replies.add("{\"closed\":null}");
    }
  }
}
