//! Prints the OpenAPI description, from which the app's types are made.

fn main() {
    println!("{}", quadrille_server::description());
}
