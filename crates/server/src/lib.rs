//! Quadrille's web app, HTTP API and storage.
