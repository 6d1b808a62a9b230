import weka.classifiers.meta.LogitBoost;
import weka.core.Instances;
import weka.core.converters.CSVLoader;

/** Reads a CSV whose last column is the class. Prints each row's probabilities after so many rounds, in full. */
public class Boost {
    public static void main(String[] arguments) throws Exception {
        CSVLoader loader = new CSVLoader();
        loader.setSource(System.in);
        Instances rows = loader.getDataSet();
        rows.setClassIndex(rows.numAttributes() - 1);
        for (String rounds : arguments) {
            LogitBoost model = new LogitBoost();
            model.setNumIterations(Integer.parseInt(rounds));
            model.buildClassifier(rows);
            for (int row = 0; row < rows.numInstances(); row++) {
                double[] probabilities = model.distributionForInstance(rows.instance(row));
                for (int k = 0; k < probabilities.length; k++) {
                    System.out.println(rounds + "," + row + "," + rows.classAttribute().value(k) + "," + probabilities[k]);
                }
            }
        }
    }
}
