"""What every gradient rule can be given besides its own parameters, declared once for all."""
