/** The probe's ring buffer, which the node writes and the agent reads. It uses nothing of Cassandra's. */
package io.cqlens.probe.ring;
