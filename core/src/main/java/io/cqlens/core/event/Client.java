package io.cqlens.core.event;

/** Who sent a request, as an audit log or the probe tells it. The port is 0 where it is not logged. */
public record Client(String role, String address, int port) {}
