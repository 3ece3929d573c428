package project

// Real returns the absolute path of the tree's folder, free of links.
func (t *Tree) Real() string { return t.listing().Real }

// IsLink reports whether one of [Tree.Names] is a link.
func (t *Tree) IsLink(name string) bool { return !t.isListed(name) }
