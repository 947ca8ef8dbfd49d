/*
 * One page that holds the report as data, and the script that draws it. It loads nothing else.
 * Cores that agree share a row and a grid, and the script builds only what is being looked at.
 *
 * An event has a plot for each kernel, with the counts against the loop's length. The expected line
 * or range is drawn through the first count, because the harness adds a constant.
 */
#include <stdlib.h>
#include <string.h>

#include "host/base/embed.h"
#include "host/base/text.h"
#include "host/report/campaign.h"
#include "host/report/page.h"

EMBED(html_style, "host/report/html", "page.css");
EMBED(
    html_script, "host/report/html",
    "dom.js, rows.js, overview.js, grid.js, plot.js, detail.js, explorer.js, targets.js, page.js");

/* One of the two is NULL. */
struct content {
    const struct document *document;
    const struct campaign *campaign;
};

/* What a reader without scripts gets, as in a mail's preview or under a CI server's policy. */
static void print_fallback(FILE *out, struct content content)
{
    FILE *text;
    char *lines;
    size_t size;

    if (!(text = open_memstream(&lines, &size)))
        return;
    if (content.document) {
        struct document brief = *content.document;

        brief.verbose = false;
        report_text(text, &brief);
    } else {
        campaign_text(text, content.campaign);
    }
    fclose(text);
    fputs("<pre id=\"plain\">", out);
    for (char *rest = lines, *line; (line = strsep(&rest, "\n"));) {
        page_markup(out, line);
        fputc('\n', out);
    }
    fputs("</pre>\n", out);
    free(lines);
}

static void print_page(FILE *out, const char *title, struct content content)
{
    fputs("<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
          "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
          "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
          "script-src 'unsafe-inline'; style-src 'unsafe-inline'\">\n<title>",
          out);
    page_markup(out, title);
    fprintf(out, "</title>\n<style>\n%s</style>\n</head>\n<body>\n", html_style);
    print_fallback(out, content);
    fputs("<script type=\"application/json\" id=\"report\">", out);
    if (content.document)
        report_json_embedded(out, content.document);
    else
        campaign_json_embedded(out, content.campaign);
    fprintf(out, "</script>\n<script>\n%s</script>\n</body>\n</html>\n", html_script);
}

void report_html(FILE *out, const struct document *document)
{
    print_page(
        out,
        text_format("pmuvet on %s: %s", report_subject(document->set), report_summary(document)),
        (struct content){.document = document});
}

void campaign_html(FILE *out, const struct campaign *campaign)
{
    print_page(out, text_format("pmuvet: %s", campaign_summary(campaign)),
               (struct content){.campaign = campaign});
}
