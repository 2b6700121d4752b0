"""SSH itself: keys, connections and sessions, with their limits."""
