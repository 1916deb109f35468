package grader.harness;

import java.lang.reflect.Field;

/**
 * Makes Set.of and Map.of give their items in the same order in every run, which Java takes care not to. The
 * command must keep their iterators from being compiled, or those keep the order that they had at the start.
 */
final class FixedOrder {
  static void apply() {
    try {
      Class<?> type = Class.forName("sun.misc.Unsafe");
      Field instance = type.getDeclaredField("theUnsafe");
      instance.setAccessible(true);
      Object unsafe = instance.get(null);
      for (Field field : Class.forName("java.util.ImmutableCollections").getDeclaredFields()) {
        if (!field.getName().startsWith("SALT") && !field.getName().equals("REVERSE"))
          continue;
        Class<?> kind = field.getType();
        String put = kind == long.class ? "putLong" : kind == int.class ? "putInt" : "putBoolean";
        type.getMethod(put, Object.class, long.class, kind)
            .invoke(unsafe, type.getMethod("staticFieldBase", Field.class).invoke(unsafe, field),
                type.getMethod("staticFieldOffset", Field.class).invoke(unsafe, field),
                kind == boolean.class ? (Object) false : (Object) 1);
      }
    } catch (ReflectiveOperationException elsewhere) {
      // Another Java keeps its order in another way.
    }
  }
}
