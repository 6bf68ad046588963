package org.airgraph.orient;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.airgraph.model.BadInputException;

/**
 * A graph's name on a server, and the account to use there. Each full load fills a database of its
 * own, {@code NAME_airgraph_N}; the complete one with the highest number is the graph.
 */
record RemoteAddress(String host, String name, String user, String password) {
  private static final Pattern FORM =
      Pattern.compile("remote:([\\w.-]+(?::\\d{1,5})?)/([A-Za-z][\\w-]{0,63})");
  private static final String INFIX = "_airgraph_";

  static RemoteAddress parse(String address, Map<String, String> environment) {
    Matcher parts = FORM.matcher(address);
    if (!parts.matches()) {
      // The address is not repeated, as a wrong one may well hold a password.
      throw new BadInputException(
          "Write a server's address as remote:HOST/NAME or remote:HOST:PORT/NAME, with a name of"
              + " letters, digits, - and _. The account goes in ORIENTDB_USER and ORIENTDB_PASSWORD.");
    }
    String password = environment.get("ORIENTDB_PASSWORD");
    if (password == null) {
      throw new BadInputException(
          "Set ORIENTDB_PASSWORD, and ORIENTDB_USER unless it is root, to use " + address + ".");
    }
    return new RemoteAddress(
        parts.group(1),
        parts.group(2),
        environment.getOrDefault("ORIENTDB_USER", "root"),
        password);
  }

  String database(int load) {
    return name + INFIX + load;
  }

  /** The numbers of this graph's loads among a server's databases, highest first. */
  List<Integer> loads(Set<String> databases) {
    Pattern ours = Pattern.compile(Pattern.quote(name + INFIX) + "([1-9]\\d{0,8})");
    return databases.stream()
        .map(ours::matcher)
        .filter(Matcher::matches)
        .map(match -> Integer.valueOf(match.group(1)))
        .sorted(Comparator.reverseOrder())
        .toList();
  }

  /** Leaves out the account. */
  @Override
  public String toString() {
    return "remote:" + host + "/" + name;
  }
}
