// The snippet for a step inside the executor.
#include "tui/stage/source/source_snippet.h"

#include "lessons/builtin/listing.h"
#include "tui/narration/blanks.h"
#include "tui/text/i18n.h"

// A call that has taken more steps than this loses the notes on its first lines.
enum { STEPS_LOOKED_BACK = 256 };

static const char *setter_variant(const ThreadPosition *where, Site site)
{
    const Event *last = &where->thread->last;
    const StatementInfo *statement = header_statement(where->view->header, last->statement);
    if (statement && statement->purpose == PURPOSE_SET)
        return setting_name(statement->setting);
    bool is_known = site_method(last->step.site) == METHOD_SETTER &&
                    last->step.site != SITE_SET_QUEUE &&
                    !(where->marks_next && site == SITE_SET_CHECK);
    return setting_name(is_known ? last->setting.which : SETTING_CORE);
}

static const PoolSpec *pool_of(const ThreadPosition *where)
{
    return &where->view->header->pools[where->thread->last.pool];
}

// A grow-first pool looks at the state once for itself, before the policy proper may.
static bool is_second_offer(const ThreadPosition *where)
{
    const Event *last = &where->thread->last;
    const Event *before = where->marks_next ? last : session_event(where->session, last->previous);
    return pool_of(where)->grows_first && before && before->step.site == SITE_REJECT_POLICY;
}

// A task that hands a child to a scheduled pool leaves the thread with the child's time. So once a
// run has ended, the statement that made the task decides.
static bool is_periodic_run(const ThreadPosition *where)
{
    const TraceHeader *header = where->view->header;
    const Event *event = &where->thread->last;
    while (event && event->kind != FACT_ENDED && site_method(event->step.site) == METHOD_FUTURE_RUN)
        event = session_event(where->session, event->previous);
    if (!event || event->kind != FACT_ENDED)
        return where->thread->due.repeat;
    const StatementInfo *maker =
        header_statement(header, header_body(header, event->run.body)->statement);
    return maker->body == event->run.body && operation_is_periodic(maker->operation);
}

static const char *variant_of(const ThreadPosition *where, Site site)
{
    Method method = site_method(site);
    if (method == METHOD_SETTER)
        return setter_variant(where, site);
    if (site == SITE_REJECT_FORCE || (site == SITE_REJECT_STATE && is_second_offer(where)))
        return "grow-first";
    if (pool_of(where)->executor == EXECUTOR_VIRTUAL)
        return "virtual";
    if (method == METHOD_REJECT && site != SITE_REJECT_POLICY)
        return policy_name(where->thread->call.policy);
    if (!pool_is_scheduled(pool_of(where)))
        return "";
    return method == METHOD_FUTURE_RUN && is_periodic_run(where) ? "periodic" : "scheduled";
}

// Four methods of a scheduled pool can drop a task. This gives a site that only the right one has.
static Site site_beside_drop(const ThreadPosition *where)
{
    static const Site own_sites[METHOD_COUNT] = {[METHOD_SCHEDULE] = SITE_SCHEDULE_DUE,
                                                 [METHOD_REPEAT] = SITE_REPEAT_CHECK,
                                                 [METHOD_ON_SHUTDOWN] = SITE_SWEEP_CHECK};
    for (int depth = 0; depth < CALL_PATH_DEPTH; depth++) {
        Method method = call_path_method(where->thread->last.step.path, depth);
        if (method == METHOD_SCHEDULED_RUN)
            break;
        if (own_sites[method])
            return own_sites[method];
    }
    return SITE_SCHEDULED_CHECK;
}

static const Listing *listing_at(const ThreadPosition *where, Site site, SourceLanguage language)
{
    return listing_find(language == SOURCE_C ? LISTING_C : listing_java(where->view->header),
                        site == SITE_SCHEDULED_DROP ? site_beside_drop(where) : site,
                        variant_of(where, site));
}

static void add_note(SnippetRow *row, const ListingTag *tag, const ThreadPosition *where,
                     const Event *event)
{
    if (!tag || !*tag->note || row->note)
        return;
    // How full the queue was is the one value that the scene shows too, as it is now.
    g_autofree char *value = blanks_fill(tag->note, where->view->header, event);
    bool is_past = strchr(value, '/') && event != &where->thread->last;
    row->note = g_strdup_printf(is_past ? _("was %s") : "%s", value);
}

// What a called method came to belongs to the nearest line above that asks for it.
static void note_callee(Snippet *snippet, const Listing *listing, int below,
                        const ThreadPosition *where, const Event *event)
{
    for (int i = below - 1; i >= 0; i--) {
        const ListingTag *tag =
            listing_tag(&listing->lines[i], event->step.site, listing_result(event));
        if (tag) {
            add_note(snippet_row(snippet, i), tag, where, event);
            return;
        }
    }
}

static int first_step_line(const Listing *listing)
{
    for (int i = 0;; i++)
        for (const ListingTag *tag = listing->lines[i].tags; tag->site; tag++)
            if (tag->is_step)
                return i;
}

// Walks back through the thread's steps for as long as they lead up the listing. One that is
// further down belongs to an earlier call, or an earlier round of a loop.
static void note_this_call(Snippet *snippet, const Listing *listing, int line,
                           const ThreadPosition *where)
{
    Site entry = listing->lines[first_step_line(listing)].tags[0].site;
    if (where->marks_next && where->thread->next == entry && !where->thread->waits)
        return;
    Site noted = SITE_NONE;
    const Event *event = &where->thread->last;
    for (int steps = 0; event && steps < STEPS_LOOKED_BACK; steps++) {
        int own = listing_line_of(listing, event->step.site, listing_result(event));
        if (own > line)
            return;
        if (own < 0) {
            note_callee(snippet, listing, line, where, event);
        } else if (event->step.site != noted) {
            for (int i = 0; i < listing->length; i++)
                add_note(snippet_row(snippet, i),
                         listing_tag(&listing->lines[i], event->step.site, listing_result(event)),
                         where, event);
            noted = event->step.site;
            line = own;
        }
        event = event->step.site == entry ? NULL : session_event(where->session, event->previous);
    }
}

// In C only the step just taken has a note, which is that of its line in Java.
static void note_as_in_java(SnippetRow *row, const ThreadPosition *where)
{
    const Event *last = &where->thread->last;
    const Listing *java = listing_at(where, last->step.site, SOURCE_JAVA);
    int line = java ? listing_line_of(java, last->step.site, listing_result(last)) : -1;
    if (line >= 0)
        add_note(row, listing_tag(&java->lines[line], last->step.site, listing_result(last)), where,
                 last);
}

// The first line of each guard that is off names it, unless it has values to show.
static void strike_out(Snippet *snippet, const Listing *listing, GuardSet guards_off)
{
    GuardSet above = 0;
    for (int i = 0; i < listing->length; i++) {
        SnippetRow *row = snippet_row(snippet, i);
        GuardSet off = listing->lines[i].guards & guards_off;
        row->struck = off;
        if (off && off != above && !row->note)
            row->note = g_strdup(_("guard off"));
        above = off;
    }
}

static Result foreseen_result(Site next, const Event *last)
{
    bool goes_on_waiting = next == last->step.site && last->step.result == RESULT_WAITS;
    bool is_throwing =
        (next == SITE_WORKER_AFTER || next == SITE_FJ_DONE) && last->step.result == RESULT_THREW;
    return goes_on_waiting || is_throwing ? listing_result(last) : LISTING_ANY_RESULT;
}

bool snippet_of_listing(Snippet *snippet, const ThreadPosition *where, SourceLanguage language)
{
    Site site = position_site(where);
    const Listing *listing = listing_at(where, site, language);
    if (!listing || site_method(site) == METHOD_TASK)
        return false;
    for (int i = 0; i < listing->length; i++)
        snippet_add(snippet, listing->lines[i].code);
    const Event *last = &where->thread->last;
    if (where->marks_taken)
        snippet->taken = listing_line_of(listing, last->step.site, listing_result(last));
    if (where->marks_next)
        snippet->next = listing_line_of(listing, site, foreseen_result(site, last));

    if (language == SOURCE_C) {
        snippet->origin = listing;
        if (snippet->taken != NO_ROW)
            note_as_in_java(snippet_row(snippet, snippet->taken), where);
    } else {
        snippet->name = listing->title;
        note_this_call(snippet, listing, MAX(snippet->taken, snippet->next), where);
    }
    strike_out(snippet, listing, where->view->header->guards_off);
    return true;
}

const Listing *source_pane_listing(const Session *session)
{
    const View *view = session_view(session);
    ThreadPosition where = {
        .session = session, .view = view, .thread = view_thread(view, view->last.thread)};
    if (!where.thread)
        return NULL;
    return listing_at(&where, view->last.step.site, SOURCE_JAVA);
}
