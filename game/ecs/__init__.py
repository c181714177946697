"""What we add to esper, with nothing about falling blocks: worlds, a schedule, ticks, streams."""
