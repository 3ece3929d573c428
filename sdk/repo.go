package sdk

// A File is a file of the project, as a function receives the fact file or the result of parse.
// For what it holds as data, a function takes file.data as a further argument of type any.
type File struct {
	// Name is its path from the folder that the rule's names start at, with forward slashes.
	Name string `json:"name"`
	// Text is its content, as UTF-8 with LF line ends however it was saved.
	Text string `json:"text"`
}

// A Plugin is a plugin or an extension, as a function receives the fact plugin.
type Plugin struct {
	// Name is the name in its manifest, or else that of its folder.
	Name string `json:"name"`
	// Dir is the path of its folder from the repository's root.
	Dir string `json:"dir"`
	// Absolute is the absolute path of that folder.
	Absolute string `json:"absolute"`
	// Manifests are its manifests, whose names start at its folder.
	Manifests []File `json:"manifests"`
}

// A Repo is the project as a whole, as a function receives the fact repo.
type Repo struct {
	// Name is the name of its root folder.
	Name string `json:"name"`
	// Absolute is the absolute path of that folder.
	Absolute string `json:"absolute"`
}
