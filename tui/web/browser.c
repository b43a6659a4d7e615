#include "tui/web/browser.h"

#include <emscripten.h>
#include <stdlib.h>

// clang-format off
EM_JS(void, post_json, (const char *json), { postMessage(JSON.parse(UTF8ToString(json))); })
// clang-format on

void browser_send(const char *type, json_t *message)
{
    json_auto_t *whole = message ? message : json_object();
    json_object_set_new(whole, "type", json_string(type));
    char *json = json_dumps(whole, JSON_COMPACT);
    post_json(json);
    free(json);
}
