import java.nio.file.Path;

abstract class Recap {
    List<Path> files;

    abstract void index(Path file);

    void run() {
// RECAP
    }
}
