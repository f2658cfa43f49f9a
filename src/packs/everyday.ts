/** Words of any message and any command. That both have one says nothing. */
export const EVERYDAY =
  "you your from into can does did but not such new use used using get has have had call called name named module " +
  "package directory dir path value type object string str int none null nil true false self def import return class " +
  "func function const var let attribute property method argument arguments option flag find open read write load " +
  "errno host tmp src lib bin usr main index init json txt yaml yml toml com www http https first before after only " +
  "any already yet ready set unset add put run ran running start started stop make made create created update check " +
  "show list see try need needs needed must should will would could been being was were are the and for with without " +
  "this that these those there here when while then than all one two some more most other same each out off over " +
  "file files folder line lines test tests data config default local current empty please again now still just " +
  "also may via per its status code command process state item key user time number result version content";
