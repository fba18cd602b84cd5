/** Runs inside Cassandra, and copies each request into the ring for the agent to read. */
package io.cqlens.probe;
