"""Stories and how a show moves through one. Time is an argument."""
