// The snippet for a step inside the executor.
#include "tui/stage/source/source_snippet.h"

#include "engine/scenario/format.h"
#include "lessons/builtin/listing.h"
#include "tui/narration/blanks.h"
#include "tui/text/i18n.h"

// A call that has taken more steps than this loses the notes on its first lines.
enum { STEPS_LOOKED_BACK = 256 };

static const char *setter_variant(const ThreadPosition *where, Site site)
{
    const Event *last = &where->thread->last;
    const Statement *statement = scenario_statement(where->view->scenario, last->statement);
    if (statement && statement->kind == STATEMENT_SET)
        return setting_name(statement->setting);
    bool is_known = site_method(last->site) == METHOD_SETTER && last->site != SITE_SET_QUEUE &&
                    !(where->marks_next && site == SITE_SET_CHECK);
    return setting_name(is_known ? (Setting)last->a : SETTING_CORE);
}

// A grow-first pool looks at the state once for itself, before the policy proper may.
static bool is_second_offer(const ThreadPosition *where)
{
    const Event *last = &where->thread->last;
    const Event *before = where->marks_next ? last : session_event(where->session, last->previous);
    return where->view->scenario->pool.grows_first && before && before->site == SITE_REJECT_POLICY;
}

static const char *variant_of(const ThreadPosition *where, Site site)
{
    if (site_method(site) == METHOD_SETTER)
        return setter_variant(where, site);
    if (where->view->scenario->pool.executor == EXECUTOR_VIRTUAL)
        return "virtual";
    if (site == SITE_REJECT_FORCE || (site == SITE_REJECT_STATE && is_second_offer(where)))
        return "grow-first";
    return site_method(site) == METHOD_REJECT ? policy_name(where->thread->call.policy) : "";
}

static void add_note(SnippetRow *row, const ListingTag *tag, const ThreadPosition *where,
                     const Event *event)
{
    if (tag && *tag->note && !row->note)
        row->note = blanks_fill(tag->note, where->view->scenario, event);
}

// What a called method came to belongs to the nearest line above that asks for it.
static void note_callee(Snippet *snippet, const Listing *listing, int below,
                        const ThreadPosition *where, const Event *event)
{
    for (int i = below - 1; i >= 0; i--) {
        const ListingTag *tag = listing_tag(&listing->lines[i], event->site, event->result);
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
        int own = listing_line_of(listing, event->site, event->result);
        if (own > line)
            return;
        if (own < 0) {
            note_callee(snippet, listing, line, where, event);
        } else if (event->site != noted) {
            for (int i = 0; i < listing->length; i++)
                add_note(snippet_row(snippet, i),
                         listing_tag(&listing->lines[i], event->site, event->result), where, event);
            noted = event->site;
            line = own;
        }
        event = event->site == entry ? NULL : session_event(where->session, event->previous);
    }
}

// In C only the step just taken has a note, which is that of its line in Java.
static void note_as_in_java(SnippetRow *row, const ThreadPosition *where)
{
    const Event *last = &where->thread->last;
    const Listing *java = listing_find(LISTING_JAVA, last->site, variant_of(where, last->site));
    int line = java ? listing_line_of(java, last->site, last->result) : -1;
    if (line >= 0)
        add_note(row, listing_tag(&java->lines[line], last->site, last->result), where, last);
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

bool snippet_of_listing(Snippet *snippet, const ThreadPosition *where, SourceLanguage language)
{
    Site site = position_site(where);
    const Listing *listing = listing_find(language == SOURCE_C ? LISTING_C : LISTING_JAVA, site,
                                          variant_of(where, site));
    if (!listing || site_method(site) == METHOD_TASK)
        return false;
    for (int i = 0; i < listing->length; i++)
        snippet_add(snippet, listing->lines[i].code);
    const Event *last = &where->thread->last;
    if (where->marks_taken)
        snippet->taken = listing_line_of(listing, last->site, last->result);
    if (where->marks_next) {
        bool repeats = site == last->site && last->result == RESULT_WAITS;
        snippet->next = listing_line_of(listing, site, repeats ? RESULT_WAITS : LISTING_ANY_RESULT);
    }

    if (language == SOURCE_C) {
        snippet->origin = listing->title;
        if (snippet->taken != NO_ROW)
            note_as_in_java(snippet_row(snippet, snippet->taken), where);
    } else {
        snippet->name = listing->title;
        note_this_call(snippet, listing, MAX(snippet->taken, snippet->next), where);
    }
    strike_out(snippet, listing, where->view->scenario->guards_off);
    return true;
}

const Listing *source_pane_listing(const Session *session)
{
    const View *view = session_view(session);
    ThreadPosition where = {
        .session = session, .view = view, .thread = view_thread(view, view->last.thread)};
    if (!where.thread)
        return NULL;
    return listing_find(LISTING_JAVA, view->last.site, variant_of(&where, view->last.site));
}
