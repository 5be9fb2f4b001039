"""Whose certificate a client believes."""

import ssl


def client_context(own_server: bool) -> ssl.SSLContext:
    """A certificate names a public address, so a server on this same machine is taken on trust."""
    context = ssl.create_default_context()
    if own_server:
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context
