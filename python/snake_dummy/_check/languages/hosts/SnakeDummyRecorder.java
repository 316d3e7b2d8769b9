package snakedummy;

import java.io.*;
import java.lang.reflect.*;
import java.lang.reflect.Array;
import java.util.*;

/**
 * Records, statement by statement, those of a Java solution's variables that could hold a snake.
 * explain/watch/recording.py describes the events, and recorder.py gives the reasons for the limits.
 *
 * It is loaded anew for each case, so it has no lambdas, each of which would be linked every time.
 */
public class SnakeDummyRecorder {
    static final int MOST_EVENTS = 20_000, MOST_STATEMENTS = 500_000, MOST_ITEMS = 128, GRID_SIDE = 16;
    static final int[] LAST_LINES = new int[2000];
    static final Map<String, String> VALUES = new HashMap<>();
    static final Map<Class<?>, List<Field>> FIELDS = new HashMap<>();
    static final Deque<String> STACK = new ArrayDeque<>();
    /** How many calls of each method are running. */
    static final Map<String, Integer> RUNNING = new HashMap<>();
    /** As a recursion unwinds, its older calls would seem to take the snake back. */
    static final Set<String> UNWINDING = new HashSet<>();
    static OutputStream file;
    static int statements;

    /** The host knows it by its name. */
    static class Stop extends Error {}

    public static void enter(String method) {
        STACK.push(method);
        RUNNING.put(method, RUNNING.getOrDefault(method, 0) + 1);
        UNWINDING.remove(method);
    }

    public static void leave() {
        String method = STACK.pop();
        UNWINDING.add(method);
        int calls = RUNNING.remove(method);
        if (calls > 1) RUNNING.put(method, calls - 1);
        // Windows cannot remove a file that is open.
        if (STACK.isEmpty()) write(null);
    }

    /** `locals` holds names and values in turn. */
    public static void at(int line, int place, Class<?>[] classes, Object self, Object[] locals) {
        LAST_LINES[++statements % LAST_LINES.length] = line;
        if (statements == MOST_EVENTS) write("[\"full\"]");
        if (statements == MOST_STATEMENTS) {
            write("[\"stopped\", " + Arrays.toString(Arrays.stream(LAST_LINES).distinct().sorted().toArray()) + "]");
        }
        if (statements >= MOST_STATEMENTS) throw new Stop();
        if (statements >= MOST_EVENTS) return;

        String method = STACK.peek();
        StringJoiner changes = new StringJoiner(",", "[", "]");
        for (Class<?> type : classes) {
            for (Field field : fields(type)) {
                boolean isStatic = Modifier.isStatic(field.getModifiers());
                if (isStatic || type.isInstance(self)) noteWithParts("", field.getName(), read(field, self), changes);
            }
        }
        for (int at = 0; at < locals.length && !UNWINDING.contains(method); at += 2) {
            noteWithParts(method, (String) locals[at], locals[at + 1], changes);
        }
        write(new StringBuilder("[").append(line).append(',').append(place).append(',').append(RUNNING.size())
            .append(",\"").append(method).append("\",").append(changes).append(']').toString());
    }

    static void noteWithParts(String scope, String name, Object value, StringJoiner changes) {
        note(scope, name, value, changes);
        if (!isRecord(value)) return;
        for (Field field : fields(value.getClass())) {
            if (!Modifier.isStatic(field.getModifiers())) note(scope, name.concat(".").concat(field.getName()), read(field, value), changes);
        }
    }

    static void note(String scope, String name, Object value, StringJoiner changes) {
        if (!isNumber(value) && (isRecord(value) || items(value, 0) == null)) return;
        StringBuilder text = new StringBuilder("[\"").append(scope).append("\",\"").append(name).append("\",");
        String key = text.toString();
        String change = freeze(value, 0, text).append(']').toString();
        if (!change.equals(VALUES.put(key, change))) changes.add(change);
    }

    /** As JSON, two lists deep at most. */
    static StringBuilder freeze(Object value, int depth, StringBuilder text) {
        if (isNumber(value) || value instanceof Boolean) return text.append(value);
        if (value instanceof Character) return text.append((int) (Character) value);
        List<Object> items = depth < 2 ? items(value, depth == 0 ? MOST_ITEMS : GRID_SIDE) : null;
        if (items == null) return text.append("null");
        text.append('[');
        for (int at = 0; at < items.size(); at++) freeze(items.get(at), depth + 1, at > 0 ? text.append(',') : text);
        return text.append(']');
    }

    /** The first of an array or a collection, or a record's first two fields. Otherwise null. */
    static List<Object> items(Object value, int most) {
        List<Object> items = new ArrayList<>();
        if (value instanceof Map) value = ((Map<?, ?>) value).keySet();
        if (value instanceof Collection) {
            for (Iterator<?> each = ((Collection<?>) value).iterator(); each.hasNext() && items.size() < most; ) items.add(each.next());
        } else if (value != null && value.getClass().isArray()) {
            for (int at = 0; at < Math.min(most, Array.getLength(value)); at++) items.add(Array.get(value, at));
        } else if (isRecord(value)) {
            for (Field field : fields(value.getClass())) {
                if (!Modifier.isStatic(field.getModifiers()) && items.size() < 2) items.add(read(field, value));
            }
        } else {
            return null;
        }
        return items;
    }

    static boolean isNumber(Object value) {
        return value instanceof Integer || value instanceof Long || value instanceof Short || value instanceof Byte;
    }

    /** An object of one of the solution's own classes, or a Point. */
    static boolean isRecord(Object value) {
        if (value == null || value.getClass().isArray()) return false;
        Class<?> type = value.getClass();
        return type.getClassLoader() == Stop.class.getClassLoader() || type.getName().equals("java.awt.Point");
    }

    static List<Field> fields(Class<?> type) {
        if (!FIELDS.containsKey(type)) {
            FIELDS.put(type, new ArrayList<>());
            for (Field field : type.getDeclaredFields()) {
                if (!field.isSynthetic() && field.trySetAccessible()) FIELDS.get(type).add(field);
            }
        }
        return FIELDS.get(type);
    }

    static Object read(Field field, Object owner) {
        try {
            return field.get(owner);
        } catch (IllegalAccessException refused) {
            return null;
        }
    }

    /** With no buffer, since the solution may end by System.exit. Null closes the file. */
    static void write(String event) {
        try {
            if (file == null) file = new FileOutputStream("snake-dummy-events", true);
            if (event != null) {
                file.write(event.concat("\n").getBytes("UTF-8"));
            } else {
                file.close();
                file = null;
            }
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }
}
