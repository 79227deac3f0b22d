mod list;

noun!(examples!("qlane worker list"));

verbs! {
    /// List the workers that are alive
    List(list),
}
