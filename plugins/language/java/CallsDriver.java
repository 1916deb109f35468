package grader.harness;

import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EmptyStackException;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;

/** Makes a test's calls and reports each value. See docs/languages.md for the protocol. */
public final class CallsDriver {
  private final List<Class<?>> classes = new ArrayList<>();
  private final Map<String, Value> variables = new HashMap<>();
  private final Map<Class<?>, Object> instances = new HashMap<>();

  /** The program has nothing that fits a call. */
  private static final class Mismatch extends Exception {
    final String name;

    Mismatch(String name, String reason) {
      super(reason);
      this.name = name;
    }
  }

  private void findClasses(File folder, String prefix) throws ClassNotFoundException {
    File[] files = folder.listFiles();
    Arrays.sort(files);
    for (File file : files) {
      String name = prefix + file.getName();
      if (file.isDirectory() && !name.equals("grader"))
        findClasses(file, name + ".");
      if (name.endsWith(".class")) {
        classes.add(
            Class.forName(name.substring(0, name.lastIndexOf('.')), false, getClass().getClassLoader()));
      }
    }
  }

  private static void addMethods(Class<?> owner, String name, List<Executable> found) {
    for (Method method : owner.getDeclaredMethods()) {
      // As it is written, or in Java's own style.
      boolean isNamed = method.getName().equals(name)
          || (name.contains("_") && method.getName().equalsIgnoreCase(name.replace("_", "")));
      if (isNamed && !method.isSynthetic())
        found.add(method);
    }
  }

  private Object instanceOf(Class<?> owner) throws ReflectiveOperationException {
    if (!instances.containsKey(owner)) {
      Constructor<?> constructor = owner.getDeclaredConstructor();
      constructor.setAccessible(true);
      instances.put(owner, constructor.newInstance());
    }
    return instances.get(owner);
  }

  private Value call(String name, Object target, List<Value> arguments)
      throws Mismatch, InvocationTargetException {
    List<Executable> candidates = new ArrayList<>();
    if (target == null) {
      for (Class<?> each : classes) {
        if (each.getSimpleName().equals(name))
          candidates.addAll(Arrays.asList(each.getDeclaredConstructors()));
        addMethods(each, name, candidates);
      }
    } else {
      for (Class<?> each = target.getClass(); each != null; each = each.getSuperclass())
        addMethods(each, name, candidates);
    }
    if (candidates.isEmpty())
      throw new Mismatch(name, "your code has no method or class named " + name);
    for (Executable candidate : candidates) {
      Type[] types = candidate.getGenericParameterTypes();
      if (types.length != arguments.size() || !candidate.trySetAccessible())
        continue;
      try {
        Object[] given = new Object[types.length];
        for (int i = 0; i < given.length; i++) given[i] = arguments.get(i).as(types[i]);
        try {
          if (candidate instanceof Constructor)
            return Value.of(((Constructor<?>) candidate).newInstance(given), 0);
          boolean needsInstance = target == null && !Modifier.isStatic(candidate.getModifiers());
          return Value.of(
              ((Method) candidate)
                  .invoke(needsInstance ? instanceOf(candidate.getDeclaringClass()) : target, given),
              0);
        } finally {
          for (int i = 0; i < given.length; i++) arguments.get(i).follow(given[i]);
        }
      } catch (InvocationTargetException raised) {
        throw raised;
      } catch (IllegalArgumentException | ReflectiveOperationException unfit) {
        // Another of that name may take these.
      }
    }
    throw new Mismatch(name, "your " + name + " does not take these arguments");
  }

  private Value evaluate(Iterator<String> words) throws Mismatch, InvocationTargetException {
    String word = words.next();
    int colon = word.indexOf(':');
    Value value = new Value(word.charAt(0), word.substring(colon + 1));
    for (int count = Integer.parseInt(word.substring(1, colon)); count > 0; count--)
      value.items.add(evaluate(words));
    if (value.kind == 'v')
      return variables.get(value.text);
    if (value.kind == 'c')
      return call(value.text, null, value.items);
    if (value.kind != 'm')
      return value;
    Object target = value.items.get(0).object;
    if (target == null)
      throw new Mismatch(value.text, "there is no object to call " + value.text + " on");
    return call(value.text, target, value.items.subList(1, value.items.size()));
  }

  private String describe(Throwable error) {
    String text =
        error.getClass().getSimpleName() + (error.getMessage() == null ? "" : ": " + error.getMessage());
    for (StackTraceElement frame : error.getStackTrace()) {
      for (Class<?> each : classes) {
        if (each.getName().equals(frame.getClassName()))
          return text + " (" + frame.getFileName() + ", line " + frame.getLineNumber() + ")";
      }
    }
    return text;
  }

  /** What Python would raise in its place, or * if the exception is thrown on purpose and fits any. */
  private static String namesInPython(Throwable error) {
    if (error instanceof IndexOutOfBoundsException || error instanceof EmptyStackException)
      return "IndexError,LookupError";
    if (error instanceof NoSuchElementException)
      return "IndexError,KeyError,LookupError,StopIteration,ValueError";
    if (error instanceof IllegalArgumentException)
      return "ValueError";
    if (error instanceof ArithmeticException)
      return "ZeroDivisionError,OverflowError,ArithmeticError";
    if (error instanceof ClassCastException)
      return "TypeError";
    if (error instanceof UnsupportedOperationException)
      return "NotImplementedError";
    if (error instanceof StackOverflowError)
      return "RecursionError";
    boolean isGeneral = List.of(Exception.class, RuntimeException.class, IllegalStateException.class)
                            .contains(error.getClass());
    return isGeneral || error.getClass().getClassLoader() != null ? "Exception,*" : "Throwable";
  }

  private String raised(Throwable error) {
    String name = error.getClass().getSimpleName().replaceAll("[^A-Za-z0-9_]", "");
    return "!1:" + namesInPython(error) + "," + name + (error instanceof Exception ? ",Exception" : "")
        + " s0:" + Value.hexadecimal(describe(error));
  }

  private String replyTo(String line) {
    Iterator<String> words = Arrays.asList(line.split(" ")).iterator();
    String variable = words.next().substring("=1:".length());
    try {
      Value value = evaluate(words);
      if (variable.isEmpty())
        return value.write(new StringBuilder()).toString();
      variables.put(variable, value);
      return "n0:";
    } catch (Mismatch mismatch) {
      return "x1:" + mismatch.name + " s0:" + Value.hexadecimal(mismatch.getMessage());
    } catch (InvocationTargetException failure) {
      return raised(failure.getCause());
    } catch (ExceptionInInitializerError failure) {
      return raised(failure.getCause());
    }
  }

  public static void main(String[] arguments) throws Exception {
    String[] lines = new String(System.in.readAllBytes(), StandardCharsets.UTF_8).split("\n");
    PrintStream channel = new PrintStream(new FileOutputStream(FileDescriptor.out), true, "UTF-8");
    // What the program prints joins its standard error.
    System.setOut(System.err);
    FixedOrder.apply();
    CallsDriver driver = new CallsDriver();
    driver.findClasses(new File(arguments[0]), "");
    for (String line : lines) channel.print("\n\u001e" + driver.replyTo(line) + "\n");
    channel.flush();
    Runtime.getRuntime().halt(0);
  }
}
