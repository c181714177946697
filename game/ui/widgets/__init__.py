"""The one small set of controls. A screen lists its widgets afresh whenever it is asked."""
