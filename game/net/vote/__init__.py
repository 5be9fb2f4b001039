"""The vote relay, its client and its pages. It knows polls and voters, and no game's rules."""

PORT = 3000
KEY_NAME = "vote"
KEY_VARIABLE = "ROOMCADE_VOTE_KEY"
MOST_PADS = 64
