#include "engine/base/platform.h"

#include "tui/web/browser.h"

static void download(const char *name, const char *text)
{
    browser_send("download", json_pack("{ss ss}", "name", name, "text", text));
}

const Platform platform = {.download = download};
