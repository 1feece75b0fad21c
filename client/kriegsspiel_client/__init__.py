"""The clients. `kriegsspiel_client.connection` is the offered Python API."""
