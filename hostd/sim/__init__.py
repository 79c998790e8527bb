"""The simulation: intents in, state and events out, with no clock, socket or random source."""
