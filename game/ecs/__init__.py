"""What we add to esper: phases, a schedule, ticks, events, random streams and snapshots."""
