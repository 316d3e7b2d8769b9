import java.io.*;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.*;
import java.util.*;

/** Runs a JVM solution on each case that it is sent, as process/host.py describes: CLASSES MAIN_CLASS. */
class SnakeDummyHost {
    static final int OUTPUT_LIMIT = 1 << 20;
    static final Map<String, byte[]> CODE = new HashMap<>();
    static final OutputStream REPLIES = new FileOutputStream(FileDescriptor.out);
    static Path classes;

    /** Each case gets a loader of its own, and so classes whose statics are as new. */
    static class Loader extends ClassLoader {
        Loader() {
            super(ClassLoader.getSystemClassLoader().getParent());
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            try {
                if (!CODE.containsKey(name)) {
                    Path file = classes.resolve(name.replace('.', '/') + ".class");
                    CODE.put(name, Files.readAllBytes(file));
                }
            } catch (IOException error) {
                throw new ClassNotFoundException(name);
            }
            return defineClass(name, CODE.get(name), 0, CODE.get(name).length);
        }
    }

    static class Capture extends ByteArrayOutputStream {
        @Override
        public void write(int one) {
            write(new byte[] {(byte) one}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int start, int length) {
            super.write(bytes, start, length);
            if (count > OUTPUT_LIMIT) leaveToAPlainProcess();
        }
    }

    static void leaveToAPlainProcess() {
        Runtime.getRuntime().halt(1);
    }

    static int run(String name) {
        try {
            Method main = Class.forName(name, false, new Loader()).getMethod("main", String[].class);
            if (main.getReturnType() != void.class) leaveToAPlainProcess();
            main.setAccessible(true);
            main.invoke(null, (Object) new String[0]);
            return 0;
        } catch (InvocationTargetException thrown) {
            if (thrown.getCause().getClass().getName().startsWith("snakedummy.")) return 1; // stopped
            if (thrown.getCause() instanceof Error) leaveToAPlainProcess();
            thrown.getCause().printStackTrace();
        } catch (Throwable error) {
            leaveToAPlainProcess();
        }
        return 1;
    }

    public static void main(String[] arguments) throws IOException {
        classes = Paths.get(arguments[0]);
        if (!Files.isDirectory(classes)) {
            classes = FileSystems.newFileSystem(classes, (ClassLoader) null).getPath("/");
        }
        DataInputStream requests = new DataInputStream(System.in);
        while (true) {
            int length = 0;
            for (int digit; (digit = requests.readByte()) != '\n'; ) length = 10 * length + digit - '0';
            byte[] input = new byte[length];
            requests.readFully(input);
            Capture output = new Capture(), errors = new Capture();
            System.setIn(new BufferedInputStream(new ByteArrayInputStream(input)));
            // Buffered like the real one, which loses what is never flushed.
            System.setOut(new PrintStream(new BufferedOutputStream(output), true, "UTF-8"));
            System.setErr(new PrintStream(errors, true, "UTF-8"));
            int status = run(arguments[1]);

            ByteArrayOutputStream reply = new ByteArrayOutputStream();
            StringBuilder header = new StringBuilder().append(status).append(' ');
            header.append(output.size()).append(' ').append(errors.size()).append(" 0\n");
            reply.write(header.toString().getBytes("UTF-8"));
            output.writeTo(reply);
            errors.writeTo(reply);
            reply.writeTo(REPLIES);
        }
    }
}
