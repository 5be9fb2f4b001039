"""On-screen panels, and fakes that speak the real wire protocols."""
