import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.*;
import java.nio.file.*;
import java.util.*;
import java.util.spi.ToolProvider;
import java.util.stream.*;

/**
 * Runs javac on one program after another, each alone in the emptied working folder. See docs/languages.md
 * for the protocol.
 */
final class CompileServer {
  private static final Path FOLDER = Paths.get("");

  public static void main(String[] none) throws IOException {
    // Where javac looks for classes when it is not started by its own command.
    System.setProperty("java.class.path", ".");
    ToolProvider javac = ToolProvider.findFirst("javac").get();
    BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String request; (request = requests.readLine()) != null;) {
      for (Path entry : entries()) Files.delete(entry);
      System.out.println(compile(javac, request.split(" ", -1)));
    }
  }

  private static String compile(ToolProvider javac, String[] words) throws IOException {
    int firstFile = 1 + Integer.parseInt(words[0]);
    if (!text(words[1]).endsWith("/javac"))
      return "no";
    String[] arguments = Arrays.stream(words, 2, firstFile)
                             .map(CompileServer::text)
                             .filter(word -> !word.startsWith("-J"))
                             .toArray(String[] ::new);
    for (int i = firstFile; i < words.length; i += 2) {
      Path file = Paths.get(text(words[i])).toAbsolutePath();
      Files.createDirectories(file.getParent());
      Files.write(file, Base64.getDecoder().decode(words[i + 1]));
    }

    StringWriter messages = new StringWriter();
    PrintWriter printer = new PrintWriter(messages);
    if (javac.run(printer, printer, arguments) != 0)
      return "no";
    StringJoiner reply = new StringJoiner(" ").add("ok").add(word(messages.toString().getBytes(UTF_8)));
    for (Path entry : entries()) {
      if (Files.isRegularFile(entry))
        reply.add(word(entry.toString().getBytes(UTF_8))).add(word(Files.readAllBytes(entry)));
    }
    return reply.toString();
  }

  /** All beneath the working folder, with each folder after what it holds. */
  private static List<Path> entries() throws IOException {
    try (Stream<Path> all = Files.walk(FOLDER)) {
      return all.skip(1).sorted(Comparator.reverseOrder()).collect(Collectors.toList());
    }
  }

  private static String text(String word) { return new String(Base64.getDecoder().decode(word), UTF_8); }

  private static String word(byte[] bytes) { return Base64.getEncoder().encodeToString(bytes); }
}
