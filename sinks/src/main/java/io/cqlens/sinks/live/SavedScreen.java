package io.cqlens.sinks.live;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.cqlens.core.document.Ids;
import io.cqlens.report.html.HtmlReport;
import io.cqlens.report.html.ViewRequest;
import io.cqlens.report.model.Report;
import io.cqlens.report.model.Selection;
import io.cqlens.sinks.elasticsearch.StateRecords;
import java.io.StringWriter;
import java.util.Optional;
import org.apache.commons.io.function.Uncheck;

/**
 * The data of the page's first screen, for all teams. It is kept in the store, and shown while a server that has just
 * started or reloaded builds its own report of a large fleet.
 *
 * @param page identifies the scripts that can draw it, so that another release passes over it
 * @param built when its report began to be built, in epoch milliseconds
 */
record SavedScreen(
        @JsonProperty("page") String page,
        @JsonProperty("built") long built,
        @JsonProperty("view") String view) {
    private static final String KEY = "live/v1/first-screen";
    private static final String THIS_PAGE = Ids.of(HtmlReport.livePage());
    private static final ObjectMapper JSON =
            new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

    static void save(Report report, long built, StateRecords records) {
        var view = new StringWriter();
        Uncheck.run(() -> new ViewRequest(name -> "").answer(report, Selection.teams(report), true, view));
        records.put(
                KEY,
                JSON.valueToTree(new SavedScreen(THIS_PAGE, built, view.toString()))
                        .toString());
    }

    static Optional<SavedScreen> read(StateRecords records) {
        return records.get(KEY)
                .map(entry -> Uncheck.get(() -> JSON.readValue(entry.value(), SavedScreen.class)))
                .filter(saved -> saved.page.equals(THIS_PAGE));
    }

    static void delete(StateRecords records) {
        records.get(KEY).ifPresent(records::delete);
    }
}
