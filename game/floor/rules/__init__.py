"""The floor's logic and pictures. Time and chance are arguments here."""
