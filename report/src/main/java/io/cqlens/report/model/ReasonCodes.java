package io.cqlens.report.model;

import io.cqlens.core.classify.Classifier;
import java.util.Map;

/** What the codes of gaps and skipped records mean, and what to do about them. */
public final class ReasonCodes {
    private static final Map<String, String> MEANINGS = Map.of(
            "deleted-at-roll",
            "The node deletes each full query log file as it rolls, because its count of the log's size has leaked."
                    + " Run nodetool disablefullquerylog and then enablefullquerylog, and check the settings with"
                    + " cqlens doctor.",
            "deleted-unread",
            "A file was deleted or truncated before it was read to its end. Keep the agent running, or let the node"
                    + " keep more of its log.",
            "overwritten",
            "The probe overwrote requests before they were read, and their number is given with this reason. Keep the"
                    + " agent running, or give the probe a larger ring.",
            Classifier.PARTLY_COUNTED,
            "Part of a minute had been counted before an upgrade or the loss of a checkpoint. The rest of that minute"
                    + " was left out, so that no request counts twice. Nothing needs to be done.",
            "unreadable-file",
            "A file could not be opened. Give the user that runs cqlens the right to read it.",
            "damaged-file",
            "A file is damaged or cut short. If it is a copy, copy it again, with tar --sparse for a .cq4 file.",
            "unknown-layout",
            "The text is in no layout that cqlens knows. Give it the log as the node writes it.",
            "expansion-limit",
            "A compressed file grows too much when it is unpacked. Unpack it first.",
            "no-statement-logged",
            "The audit log is set to leave out the statement. Add it to the log's format.");

    private ReasonCodes() {}

    /** Empty for a code that says all there is to say. */
    public static String meaning(String code) {
        return MEANINGS.getOrDefault(code, "");
    }
}
