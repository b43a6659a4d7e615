// Each tab works on its own copy of the state folder. So where the program guards against another
// that writes there too, the tab first waits for its turn and reads the stored file again. Its turn
// ends when its changes are stored. The linker sends the calls here.
#include "engine/base/store.h"

#include <emscripten.h>

int __wrap_flock(int file, int operation);
StoreResult __wrap_store_create(const char *path, const char *text, Problem *problem);
StoreResult __real_store_create(const char *path, const char *text, Problem *problem);

// clang-format off
EM_ASYNC_JS(void, lock_path, (const char *path), { await Module.lock(UTF8ToString(path)); })
EM_ASYNC_JS(void, lock_guarded_by, (int file), {
    await Module.lock(FS.getStream(file).path.slice(0, -'.lock'.length));
})
// clang-format on

int __wrap_flock(int file, int operation)
{
    (void)operation;
    lock_guarded_by(file);
    return 0;
}

StoreResult __wrap_store_create(const char *path, const char *text, Problem *problem)
{
    lock_path(path);
    return __real_store_create(path, text, problem);
}
