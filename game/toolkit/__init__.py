"""What our systems and those of mods are written with: phases, the tick, and helpers for cells."""
