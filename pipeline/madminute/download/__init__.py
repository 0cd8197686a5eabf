"""Downloading the URLs under `[pull]`. No other package uses the network."""
