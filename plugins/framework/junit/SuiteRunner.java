package grader.harness;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/**
 * Runs the suite in a folder of classes, or the one case that is named. See docs/plugins.md for the records.
 */
public final class SuiteRunner implements TestExecutionListener {
  private final PrintStream channel =
      new PrintStream(new FileOutputStream(FileDescriptor.out), true, StandardCharsets.UTF_8);
  private final String key;

  private SuiteRunner(String key) { this.key = key; }

  /** "StackTest.pushes", with "[2]" for each step into a repeated or parameterised test. */
  private static String nameOf(TestIdentifier test) {
    if (!test.isTest())
      return "";
    Object source = test.getSource().orElse(null);
    StringBuilder name = new StringBuilder(test.getDisplayName());
    if (source instanceof MethodSource) {
      name = new StringBuilder(((MethodSource) source).getClassName().replaceAll(".*\\.", ""));
      name.append('.').append(((MethodSource) source).getMethodName());
    }
    for (String segment : test.getUniqueId().split("/")) {
      if (segment.matches("\\[[a-z-]+:#\\d+]"))
        name.append('[').append(segment.substring(segment.indexOf('#') + 1));
    }
    return name.toString();
  }

  private void record(String status, TestIdentifier test, String message) {
    channel.print(
        String.join("\u001f", key, status, nameOf(test), test.getUniqueId(), "", message) + "\u001e");
    channel.flush();
  }

  @Override
  public void executionFinished(TestIdentifier test, TestExecutionResult result) {
    Throwable error = result.getThrowable().orElse(null);
    if (result.getStatus() == TestExecutionResult.Status.FAILED) {
      boolean isAssertion = error instanceof AssertionError && error.getMessage() != null;
      record(isAssertion ? "fail" : "error", test, isAssertion ? error.getMessage() : String.valueOf(error));
    } else if (test.isTest()) {
      record(result.getStatus() == TestExecutionResult.Status.SUCCESSFUL ? "pass" : "skip", test, "");
    }
  }

  public static void main(String[] arguments) throws Exception {
    SuiteRunner runner = new SuiteRunner(new String(System.in.readAllBytes(), StandardCharsets.UTF_8));
    // What the program prints joins its standard error.
    System.setOut(System.err);
    LauncherDiscoveryRequestBuilder request =
        LauncherDiscoveryRequestBuilder.request().enableImplicitConfigurationParameters(false);
    if (arguments.length > 1) {
      request.selectors(DiscoverySelectors.selectUniqueId(arguments[1]));
    } else {
      request.selectors(DiscoverySelectors.selectClasspathRoots(
          new HashSet<>(Set.of(Path.of(arguments[0]).toAbsolutePath()))));
    }
    LauncherFactory.create().execute(request.build(), runner);
    Runtime.getRuntime().halt(0);
  }
}
