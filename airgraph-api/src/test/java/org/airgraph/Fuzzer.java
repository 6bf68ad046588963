package org.airgraph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import org.airgraph.model.AirGraphException;
import org.junit.jupiter.api.function.ThrowingConsumer;

/**
 * Valid inputs, edited at random, give a result or an {@link AirGraphException}, within a cap on
 * time and memory. {@code -Dfuzz.rounds} multiplies their number, and {@code -Dfuzz.seed} varies
 * them.
 */
final class Fuzzer {
  private static final int INPUTS = 300 * Integer.getInteger("fuzz.rounds", 1);
  private static final long SEED = Long.getLong("fuzz.seed", 1);
  private static final Duration MOST_CPU_TIME = Duration.ofSeconds(30);
  private static final Duration HANG = Duration.ofMinutes(5);
  private static final long MOST_BYTES = 512L << 20;
  private static final Pattern TOKEN = Pattern.compile("\\w+|\\s+|.");
  private static final List<String> ODD_TOKENS =
      List.of(
          "0", "-1", "0.5", "1e308", "2147483648", "Null()", "''", "😀", "\0", "\n", "$(", "/*");

  private Fuzzer() {}

  /** One of the texts, with a few tokens removed, or replaced or joined by any of theirs. */
  static Arbitrary<String> edited(String... texts) {
    List<String> pool =
        Stream.concat(tokens(String.join("", texts)), ODD_TOKENS.stream()).distinct().toList();
    return Arbitraries.randomValue(
        random -> {
          List<String> tokens =
              tokens(texts[random.nextInt(texts.length)]).collect(Collectors.toList());
          for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
            int at = random.nextInt(tokens.size());
            String other = pool.get(random.nextInt(pool.size()));
            tokens.set(at, List.of("", other, other + tokens.get(at)).get(random.nextInt(3)));
          }
          return String.join("", tokens);
        });
  }

  private static Stream<String> tokens(String text) {
    return TOKEN.matcher(text).results().map(token -> token.group());
  }

  /** Bytes, each held as a character, with some from {@code start} on overwritten or cut out. */
  static Arbitrary<String> damaged(String bytes, int start) {
    return Combinators.combine(
            Arbitraries.randomValue(random -> start + random.nextInt(bytes.length() - start)),
            Arbitraries.strings().withCharRange('\0', '\377').ofMaxLength(4),
            Arbitraries.of(0, 0, 0, 1, bytes.length()))
        .as(
            (at, noise, cut) ->
                bytes.substring(0, at)
                    + noise
                    + bytes.substring(Math.min(bytes.length(), at + noise.length() + cut)));
  }

  static void fuzz(Arbitrary<String> inputs, ThrowingConsumer<String> reader) {
    fuzz(inputs, MOST_BYTES, reader);
  }

  /** Like the other, with a cap of its own on what one input allocates, garbage included. */
  static void fuzz(Arbitrary<String> inputs, long mostBytes, ThrowingConsumer<String> reader) {
    AtomicInteger refused = new AtomicInteger();
    inputs.generator(INPUTS).stream(new Random(SEED))
        .limit(INPUTS)
        .map(input -> input.value())
        .forEach(input -> refused.addAndGet(refuses(reader, input, mostBytes) ? 1 : 0));
    assertThat(refused).as("the inputs refused").hasValueBetween(1, INPUTS - 1);
  }

  private static boolean refuses(ThrowingConsumer<String> reader, String input, long mostBytes) {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    return assertTimeoutPreemptively(
        HANG,
        () -> {
          boolean refused = false;
          try {
            reader.accept(input);
          } catch (AirGraphException clear) {
            refused = true;
          } catch (RuntimeException | VirtualMachineError crash) {
            throw new AssertionError(input, crash);
          }
          // Each input has a thread of its own.
          assertThat(threads.getCurrentThreadAllocatedBytes()).as(input).isLessThan(mostBytes);
          assertThat(threads.getCurrentThreadCpuTime())
              .as(input)
              .isLessThan(MOST_CPU_TIME.toNanos());
          return refused;
        },
        input);
  }
}
