package simulation;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.regex.Pattern;

/**
 * Loads a second copy of the running JDK's java.util.concurrent, under another name, and one of our
 * packages on top of it. Their logic is untouched: only the calls in Redirects go elsewhere.
 */
public final class SimulatingLoader extends ClassLoader {
    private static final String REAL = "java/util/concurrent/";
    private static final String COPY = "simulated/concurrent/";

    /** The atomics never wait, and have native methods, which a copy could not call. */
    private static final Pattern COPIED = Pattern.compile(REAL + "(?!atomic/)");

    /** JDK 8 would shut down the pools of past runs, from a thread that the clock does not hold. */
    private static final Pattern FINALIZER = Pattern.compile("^finalize$");

    private static final Pattern STATIC_CALLS = Pattern.compile(
            "java/lang/System\\.(nanoTime|currentTimeMillis)|.*Thread\\.interrupted|sun/misc/Unsafe\\.getUnsafe");
    private static final Pattern INSTANCE_CALLS = Pattern.compile(
            ".*Thread\\.(start|interrupt|isInterrupted)|.*/SharedThreadContainer\\.start"
                    + "|.*/Unsafe\\.(park|unpark)|java/lang/Runtime\\.availableProcessors");

    private final String ourPackage;

    public SimulatingLoader(String ourPackage) {
        this.ourPackage = ourPackage;
    }

    /** The class file that a copy is made from. */
    public static URL originOf(String className) {
        return getSystemResource(className.replace('.', '/').replace(COPY, REAL) + ".class");
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (!name.replace('.', '/').startsWith(COPY) && !name.startsWith(ourPackage + ".")) {
            return super.loadClass(name, resolve);
        }
        Class<?> loaded = findLoadedClass(name);
        if (loaded != null) {
            return loaded;
        }
        try {
            ClassFile file = new ClassFile(read(originOf(name)));
            file.rename(COPIED, COPY);
            file.rename(FINALIZER, "unusedFinalizer");
            file.redirect(STATIC_CALLS, INSTANCE_CALLS, Redirects.class);
            byte[] bytes = file.toBytes();
            return defineClass(name, bytes, 0, bytes.length);
        } catch (IOException unreadable) {
            throw new ClassNotFoundException(name, unreadable);
        }
    }

    private static byte[] read(URL file) throws IOException {
        try (InputStream in = file.openStream()) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            byte[] buffer = new byte[8192];
            for (int count; (count = in.read(buffer)) > 0; ) {
                bytes.write(buffer, 0, count);
            }
            return bytes.toByteArray();
        }
    }
}
